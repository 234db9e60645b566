explore({
  panels: [{ x: [-5, 7], y: [-4, 5], equal: true, wide: true }],
  controls: {
    first: handle("First basis vector", [2, 1], { color: BLUE, step: 0.5 }),
    second: handle("Second basis vector", [-1, 1], { color: ORANGE, step: 0.5 }),
    point: handle("The point", [5, 4], { color: INK, step: 0.5 }),
  },
  draw({ first, second, point }, plot) {
    const area = (p, q) => p[0] * q[1] - p[1] * q[0];
    const det = area(first, second), origin = [0, 0];
    const place = (c) => matvec(transpose([first, second]), c);
    for (const k of linspace(-24, 24, 49)) {
      plot.line([[k, -99], [k, 99]].map(place), { color: LIGHT, width: 1 });
      plot.line([[-99, k], [99, k]].map(place), { color: LIGHT, width: 1 });
    }
    plot.axes();
    const c = [area(point, second) / det, area(first, point) / det];
    if (det !== 0) {
      plot.line([origin, scale(c[0], first)], { color: BLUE, dash: true });
      plot.line([scale(c[0], first), point], { color: ORANGE, dash: true });
    }
    plot.arrow(origin, first, { color: BLUE });
    plot.arrow(origin, second, { color: ORANGE });
    plot.text(first, "v₁", { color: BLUE, size: 15, dx: 12, dy: 19 });
    plot.text(second, "v₂", { color: ORANGE, size: 15, dx: -18, dy: 15 });
    plot.dot(point, { color: INK });
    plot.text(point, "x", { size: 15, dx: 17, dy: -13 });
    return { "v₁": first, "v₂": second, x: point, coordinates: det === 0 ? "not a basis" : c };
  },
});
