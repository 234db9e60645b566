const circle = linspace(0, 2 * Math.PI, 81).map((t) => [2 * Math.cos(t), 2 * Math.sin(t)]);
const square = { x: [-6.5, 6.5], y: [-6.5, 6.5], equal: true };

explore({
  panels: [{ ...square, title: "the ball, z" }, { ...square, title: "stretched, x = Lz" }],
  controls: {
    p: slider("L, top left", 1.5, { min: 0.5, max: 2.5, step: 0.25 }),
    q: slider("L, bottom left", -0.75, { min: -2, max: 2, step: 0.25 }),
    r: slider("L, bottom right", 1.25, { min: 0.25, max: 2, step: 0.25 }),
  },
  draw({ p, q, r }, ball, stretched) {
    for (const [plot, M] of [[ball, [[1, 0], [0, 1]]], [stretched, [[p, 0], [q, r]]]]) {
      plot.axes();
      for (const z of data.z) plot.dot(matvec(M, z), { color: norm(z) <= 2 ? BLUE : ORANGE, r: 2.2, opacity: 0.6 });
      plot.line(circle.map((z) => matvec(M, z)), { color: INK, width: 1.5 });
    }
    return { variances: [p * p, q * q + r * r], covariance: p * q, correlation: q / Math.hypot(q, r) };
  },
});
