const degrees = ([a, b]) => ((Math.atan2(b, a) * 180) / Math.PI + 360) % 360;

explore({
  panels: [
    { x: [-3.3, 3.3], y: [-3.3, 3.3], equal: true, title: "x, and the direction of Sx" },
    { x: [0, 360], y: [-3, 7], title: "Rayleigh quotient", xlabel: "direction of x, in degrees", aspect: 0.93 },
  ],
  controls: {
    x: handle("The vector x", [0.5, 2], { color: BLUE, step: 0.25 }),
    matrix: choice("Matrix", "first", Object.keys(data.matrices)),
  },
  draw({ x, matrix }, plot, chart) {
    const S = data.matrices[matrix], y = matvec(S, x), quotient = (v) => dot(v, matvec(S, v)) / dot(v, v);
    const ring = linspace(0, 2 * Math.PI, 121).map((t) => [Math.cos(t), Math.sin(t)]);
    plot.axes();
    plot.line(ring, { color: GREY, width: 1, dash: true });
    chart.line([[0, 0], [360, 0]], { color: GREY, width: 0.8 });
    chart.line(ring.map((v, i) => [3 * i, quotient(v)]));
    if (norm(x) === 0) return { x, "Rayleigh quotient": NaN, "Sx on the line of x": "x must not be zero" };
    const found = Math.abs(x[0] * y[1] - x[1] * y[0]) < 1e-9;
    plot.line([scale(-5 / norm(x), x), scale(5 / norm(x), x)], { color: found ? GREEN : GOLD, width: found ? 2.5 : 1.5, dash: !found });
    if (norm(y) > 0) plot.arrow([0, 0], scale(2.6 / norm(y), y), { color: ORANGE, width: 4, label: "Sx" });
    plot.arrow([0, 0], x, { color: BLUE });
    plot.text(x, "x", { color: BLUE, size: 15, dx: (-22 * x[1]) / norm(x), dy: (-22 * x[0]) / norm(x) });
    chart.dot([degrees(x), quotient(x)], { color: found ? GREEN : BLUE, r: 6 });
    return { x, "Rayleigh quotient": quotient(x), "Sx on the line of x": found ? "yes" : "no" };
  },
});
