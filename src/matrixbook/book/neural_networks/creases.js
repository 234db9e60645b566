explore({
  panels: [{ x: [-3.2, 3.2], y: [-2.4, 2.4], equal: true, wide: true }],
  controls: {
    first: handle("First unit", [1, 0.2], { color: GREEN }),
    second: handle("Second unit", [0.1, 1.1], { color: PURPLE }),
    third: handle("Third unit", [-0.8, 0.7], { color: INK }),
    relu: choice("ReLU", "on", ["on", "off"]),
  },
  draw({ first, second, third, relu }, plot) {
    const units = [first, second, third], colours = [GREEN, PURPLE, INK];
    const total = (x) => sum(matvec(units, x).map((z) => (relu === "on" ? Math.max(z, 0) : z)));
    // With no biases the total is proportional to the distance along each ray.
    const edge = linspace(0, 2 * Math.PI, 721).map((angle) => {
      const ray = [Math.cos(angle), Math.sin(angle)];
      return scale(1 / Math.max(total(ray), 0.05), ray);
    });
    plot.polygon(edge, { color: BLUE, opacity: 0.14 });
    plot.line(edge, { color: BLUE, width: 1.2 });
    data.points.forEach((x, i) => plot.dot(x, data.inner[i] ? { color: BLUE, r: 3 } : { color: ORANGE, hollow: true }));
    units.forEach((w, j) => {
      const along = scale(5 / norm(w), [-w[1], w[0]]);
      if (relu === "on") plot.line([along, scale(-1, along)], { color: colours[j], width: 1, dash: true, opacity: 0.6 });
      plot.arrow([0, 0], w, { color: colours[j] });
    });
    const shaded = (inner) => data.points.filter((x, i) => data.inner[i] === inner && total(x) < 1).length;
    const outOf = (inner) => `${shaded(inner)} of ${data.inner.filter((is) => is === inner).length}`;
    return { "blue in the shade": outOf(true), "orange in the shade": outOf(false) };
  },
});
