// Each row is an equation: two coefficients, then the right-hand side.
const START = [[1, 1, 5], [3, -1, 3]];

// Runs well past the frame in both directions, whatever the slope.
function across([p, q, r]) {
  const foot = scale(r / (p * p + q * q), [p, q]), along = scale(20 / norm([p, q]), [-q, p]);
  return [add(foot, along), add(foot, scale(-1, along))];
}

const equation = ([p, q, r]) => `${format(p)} x₁ ${q < 0 ? "−" : "+"} ${format(Math.abs(q))} x₂ = ${format(r)}`;

explore({
  panels: [{ x: [-2, 7], y: [-0.5, 6], equal: true, wide: true, xlabel: "x₁", ylabel: "x₂" }],
  controls: {
    down: slider("Add this many of row 1 to row 2", 0, { min: -5, max: 5, step: 0.25, show: format }),
    up: slider("Then this many of row 2 to row 1", 0, { min: -1, max: 1, step: 0.125, show: format }),
  },
  draw({ down, up }, plot) {
    const second = add(START[1], scale(down, START[0]));
    const first = add(START[0], scale(up, second));
    plot.axes();
    for (const row of START) plot.line(across(row), { color: LIGHT });
    [first, second].forEach((row, i) => {
      const color = [PURPLE, GREEN][i];
      plot.line(across(row), { color, width: 2.5, dash: i === 1 });
      plot.text([6.9, 5.6 - 0.5 * i], equation(row), { color, anchor: "end" });
    });
    const det = first[0] * second[1] - first[1] * second[0];
    const crossing = [(first[2] * second[1] - first[1] * second[2]) / det, (first[0] * second[2] - first[2] * second[0]) / det];
    plot.dot(crossing, { color: INK, r: 5 });
    return { "row 1": first, "row 2": second, crossing };
  },
});
