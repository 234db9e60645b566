const places = { a: [1, 4.6], b: [1, 1], u: [5.6, 4.6], v: [5.6, 1], L: [9.3, 2.8] };
const titles = { a: "a", b: "b", u: "u = ab", v: "v = a + b", L: "L = uv" };

explore({
  panels: [{ x: [0, 10.4], y: [0, 5.6], equal: true, bare: true, wide: true }],
  controls: {
    a: slider("a", 2, { min: -4, max: 4 }),
    b: slider("b", 3, { min: -4, max: 4 }),
    steps: slider("Steps back", 3, { min: 0, max: 3 }),
  },
  draw({ a, b, steps }, plot) {
    const u = a * b, v = a + b, value = { a, b, u, v, L: u * v }, found = { L: 1 };
    // Each node with its slope for each parent, in the order in which they send.
    const senders = [["L", { u: v, v: u }], ["u", { a: b, b: a }], ["v", { a: 1, b: 1 }]];
    senders.forEach(([node, slopes], turn) => {
      for (const [parent, slope] of Object.entries(slopes)) {
        const way = add(places[parent], scale(-1, places[node]));
        const along = (part) => add(places[node], scale(part, way)), gap = 1.05 / Math.abs(way[0]);
        if (turn >= steps) {
          plot.arrow(along(1 - gap), along(gap), { color: GREY, width: 1.2 });
          continue;
        }
        const message = slope * found[node];
        found[parent] = (found[parent] ?? 0) + message;
        plot.arrow(along(gap), along(1 - gap), { color: ORANGE, width: turn === steps - 1 ? 3 : 1.5 });
        const slanted = way[1] !== 0 && node !== "L", above = places[parent][1] > 2.8;
        plot.text(along(slanted ? 0.64 : 0.5), format(message), { color: ORANGE, size: 15, dx: slanted || node === "L" ? 12 : 0, dy: above ? -12 : 12 });
      }
    });
    for (const [name, at] of Object.entries(places)) {
      plot.rect(add(at, [-0.95, -0.85]), add(at, [0.95, 0.85]), { opacity: 0.1 });
      plot.text(at, titles[name], { dy: -21, size: 14 });
      plot.text(at, `value ${format(value[name])}`, { color: BLUE, size: 14 });
      plot.text(at, name in found ? `g = ${format(found[name])}` : "g = ?", { color: ORANGE, dy: 21, size: 14 });
    }
    return { L: value.L, "gathered at a": found.a ?? 0, "gathered at b": found.b ?? 0 };
  },
});
