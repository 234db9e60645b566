const STEPS = 12, unit = (v) => (norm(v) > 0 ? scale(1 / norm(v), v) : v);

explore({
  panels: [
    { x: [-2.5, 2.5], y: [-2.1, 2.1], equal: true, title: "direction after each step" },
    { x: [-0.4, STEPS + 0.4], y: [-5, 95], title: "degrees from the line of v₁", xlabel: "step k" },
  ],
  controls: {
    x: handle("The start", [-1.5, 1], { color: BLUE, step: 0.25 }),
    second: slider("Second eigenvalue", -1, { min: -4, max: 4, step: 0.5, show: format }),
    k: slider("Steps", 3, { min: 0, max: STEPS }),
  },
  draw({ x, second, k }, plot, chart) {
    const v1 = [2, 1], v2 = [-2, 1], c = [x[0] / 4 + x[1] / 2, x[1] / 2 - x[0] / 4];
    const after = (n) => add(scale(c[0] * 3 ** n, v1), scale(c[1] * second ** n, v2));
    const off = (v) => (norm(v) > 0 ? (Math.atan2(Math.abs(v[0] - 2 * v[1]), Math.abs(dot(v, v1))) * 180) / Math.PI : NaN);
    plot.axes();
    plot.line([scale(-2, v1), scale(2, v1)], { color: GREEN, width: 1.5, dash: true });
    plot.line([scale(-2, v2), scale(2, v2)], { color: GREY, width: 1.5, dash: true });
    plot.text([-2.2, -1.45], "v₁", { color: GREEN, size: 15 });
    plot.text([2.2, -1.45], "v₂", { color: GREY, size: 15 });
    for (const n of range(k).slice(1)) plot.arrow([0, 0], scale(1.8, unit(after(n))), { color: ORANGE, width: 1.5, opacity: 0.35 });
    if (k > 0) plot.arrow([0, 0], scale(1.8, unit(after(k))), { color: ORANGE, width: 3 });
    plot.arrow([0, 0], x, { color: BLUE });
    const angles = range(STEPS + 1).map((n) => [n, off(after(n))]);
    chart.line([[-1, 0], [STEPS + 1, 0]], { color: GREEN, width: 1.5, dash: true });
    chart.line(angles, { color: ORANGE, width: 1, opacity: 0.5 });
    angles.forEach((point, n) => chart.dot(point, { color: n ? ORANGE : BLUE, r: n === k ? 6 : 3 }));
    return { "weights c₁, c₂ of the start": c, "degrees from the line of v₁": off(after(k)) };
  },
});
