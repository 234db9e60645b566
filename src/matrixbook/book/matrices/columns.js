const SIDES = [[-1, 2], [-2, -0.5]];
const LETTER = [[0.35, 0.2], [0.35, 0.5], [0.6, 0.5], [0.35, 0.5], [0.35, 0.8], [0.7, 0.8]];
const tile = (u, v) => [[0, 0], u, add(u, v), v, [0, 0]];

explore({
  panels: [{ x: [-4, 4], y: [-3, 3], equal: true, wide: true }],
  controls: {
    first: handle("First column", [2, 0.5], { color: BLUE, step: 0.25 }),
    second: handle("Second column", [0.5, 1.5], { color: ORANGE, step: 0.25 }),
  },
  draw({ first, second }, plot) {
    const A = transpose([first, second]), corner = add(first, second);
    const image = (points) => points.map((point) => matvec(A, point));
    const area = first[0] * second[1] - second[0] * first[1];
    for (const k of linspace(-12, 12, 25)) {
      plot.line(image([[k, -12], [k, 12]]), { color: LIGHT, width: 1 });
      plot.line(image([[-12, k], [12, k]]), { color: LIGHT, width: 1 });
    }
    plot.axes();
    plot.polygon(tile(first, second), { color: area < 0 ? PURPLE : GOLD });
    plot.line(tile(...SIDES), { color: GREY, width: 1.5, dash: true });
    plot.line(image(LETTER), { width: 2.5 });
    plot.arrow([0, 0], first, { color: BLUE, label: "a₁" });
    plot.arrow([0, 0], second, { color: ORANGE, label: "a₂" });
    if (Math.abs(corner[0]) > 4 || Math.abs(corner[1]) > 3) {
      plot.text([0, corner[1] < 0 ? 2.7 : -2.7], "The far corner is outside the picture", { color: GREY });
    }
    const fits = [[first, second], [second, first]].some((sides) => `${sides}` === `${SIDES}`);
    return {
      "a₁": first,
      "a₂": second,
      "the F is": area > 0 ? "not mirrored" : area < 0 ? "mirrored" : "flattened",
      "fills the outline": fits ? "yes" : "no",
    };
  },
});
