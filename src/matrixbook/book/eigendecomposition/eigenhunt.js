explore({
  panels: [{ x: [-4, 4], y: [-3, 3], equal: true, wide: true }],
  controls: {
    x: handle("The vector x", [0.5, 1.75], { color: BLUE, step: 0.25 }),
    matrix: choice("Matrix", "first", Object.keys(data.matrices)),
  },
  draw({ x, matrix }, plot) {
    const A = data.matrices[matrix], y = matvec(A, x);
    const length = norm(x), across = Math.abs(x[0] * y[1] - x[1] * y[0]);
    const found = length > 0 && across < 1e-9;
    const ring = linspace(0, 2 * Math.PI, 61).map((t) => scale(length, [Math.cos(t), Math.sin(t)]));
    plot.line(ring, { color: BLUE, width: 1, opacity: 0.3 });
    for (const point of ring.slice(1)) {
      plot.line([point, matvec(A, point)], { color: GREY, width: 1, opacity: 0.3 });
      plot.dot(matvec(A, point), { color: ORANGE, r: 1.5, opacity: 0.5 });
    }
    plot.axes();
    if (length > 0) plot.line([scale(-6 / length, x), scale(6 / length, x)], { color: found ? GREEN : GOLD, width: found ? 2.5 : 1.5, dash: !found });
    plot.arrow([0, 0], y, { color: ORANGE, width: 4 });
    plot.arrow([0, 0], x, { color: BLUE });
    // The labels go on opposite sides, so that they stay apart when the arrows meet.
    const side = (x[0] * y[1] - x[1] * y[0] > 1e-9 ? -22 : 22) / (length || 1);
    plot.text(x, "x", { color: BLUE, size: 15, dx: -side * x[1], dy: -side * x[0] });
    plot.text(y, "Ax", { color: ORANGE, size: 15, dx: side * x[1], dy: side * x[0] });
    return {
      x,
      Ax: y,
      "degrees off the line": length === 0 ? NaN : found ? 0 : (Math.atan2(across, Math.abs(dot(x, y))) * 180) / Math.PI,
      eigenvalue: found ? +(dot(x, y) / dot(x, x)).toFixed(9) : length > 0 ? "not yet" : "x must not be zero",
    };
  },
});
