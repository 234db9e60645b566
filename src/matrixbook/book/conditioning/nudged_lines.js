const SIZE = 0.02, TRUE = [1, 1];

explore({
  panels: [{ x: [-0.4, 2.4], y: [-0.4, 2.4], equal: true, xlabel: "x₁", ylabel: "x₂" }],
  controls: {
    kappa: slider("Condition number κ", 35, { min: 1, max: 50 }),
    angle: slider("Direction of the error in b", 90, { min: 0, max: 360, step: 15, show: (a) => `${a}°` }),
  },
  draw({ kappa, angle }, plot) {
    // A stretches (1, 1) by κ and leaves (1, −1) alone.
    const p = (kappa + 1) / 2, q = (kappa - 1) / 2, A = [[p, q], [q, p]], b = matvec(A, TRUE);
    const undo = [[p / kappa, -q / kappa], [-q / kappa, p / kappa]];
    const solution = (t) => matvec(undo, add(b, scale(SIZE * norm(b), [Math.cos(t), Math.sin(t)])));
    const found = solution((angle * Math.PI) / 180);
    plot.polygon(linspace(0, 2 * Math.PI, 180).map(solution), { color: GOLD, opacity: 0.5 });
    A.forEach(([first, second], i) => {
      const along = scale(6 / Math.hypot(first, second), [second, -first]);
      plot.line([add(found, along), add(found, scale(-1, along))], { color: [BLUE, GREEN][i], width: 1.2 });
    });
    plot.dot(TRUE, { color: INK, r: 5, hollow: true });
    plot.text(TRUE, "true solution", { anchor: "start", dx: 12, dy: -12 });
    plot.dot(found, { color: ORANGE, r: 4 });
    const error = norm(add(found, scale(-1, TRUE))) / norm(TRUE);
    return { "relative error in b": SIZE, "relative error in x": error, growth: error / SIZE };
  },
});
