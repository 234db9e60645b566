// Minimise ‖β‖²/2 on the line 2β₁ + β₂ = 2.
const D = [2, 1], dual = (alpha) => 2 * alpha - (dot(D, D) * alpha ** 2) / 2;

explore({
  panels: [
    { x: [-0.6, 2.2], y: [-1.2, 1.6], equal: true, xlabel: "β₁", ylabel: "β₂" },
    { x: [0, 0.9], y: [-0.3, 1.3], aspect: 1, xlabel: "multiplier α", ylabel: "value" },
  ],
  controls: {
    first: slider("β₁, moving along the line", 0.4, { min: 0.3, max: 1.3, step: 0.05 }),
    alpha: slider("Multiplier α", 0.15, { min: 0, max: 0.85, step: 0.05 }),
  },
  draw({ first, alpha }, plane, chart) {
    const beta = [first, 2 - 2 * first], value = dot(beta, beta) / 2;
    plane.axes();
    plane.line(linspace(0, 2 * Math.PI, 120).map((t) => scale(norm(beta), [Math.cos(t), Math.sin(t)])), { color: BLUE, width: 1 });
    plane.line([[0, 2], [2, -2]], { width: 1.5 });
    plane.text([1.35, -0.55], "constraint", { anchor: "start" });
    plane.arrow([0, 0], scale(alpha, D), { color: GREEN, label: "αd" });
    plane.dot(beta, { color: BLUE, r: 5 });
    plane.text(beta, "β", { color: BLUE, size: 15, dx: 10, dy: -12 });
    chart.line(linspace(0, 0.9, 60).map((t) => [t, dual(t)]), { color: GREEN });
    chart.line([[0, value], [0.9, value]], { color: BLUE });
    chart.line([[alpha, value], [alpha, dual(alpha)]], { color: ORANGE, dash: true });
    chart.dot([alpha, dual(alpha)], { color: GREEN, r: 5 });
    chart.text([0.88, value], "primal, f(β)", { color: BLUE, anchor: "end", dy: -11 });
    chart.text([0.4, 0.1], "dual, D(α)", { color: GREEN });
    return { "f(β)": value, "D(α)": dual(alpha), gap: value - dual(alpha) };
  },
});
