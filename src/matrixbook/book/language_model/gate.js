const silu = (z) => z / (1 + Math.exp(-z));
const cells = linspace(-2.97, 2.97, 100);
function tint(value) {
  const strength = 0.6 * Math.tanh(Math.abs(value) / 4);
  return (value > 0 ? [0, 114, 178] : [213, 94, 0]).map((c) => 255 + strength * (c - 255));
}

explore({
  panels: [{ x: [-3, 3], y: [-3, 3], equal: true }],
  controls: {
    gate: handle("The gate column", [2, 0], { color: GREEN, step: 0.25 }),
    up: handle("The up column", [0, 1], { color: PURPLE, step: 0.25 }),
    h: handle("The row h", [1.5, 1.5], { color: INK, step: 0.25 }),
  },
  draw({ gate, up, h }, plot) {
    const unit = (row) => silu(dot(row, gate)) * dot(row, up);
    plot.image(cells.map((y) => cells.map((x) => unit([x, -y]))), tint);
    plot.axes();
    plot.arrow([0, 0], gate, { color: GREEN, label: "gate" });
    plot.arrow([0, 0], up, { color: PURPLE, label: "up" });
    plot.dot(h, { color: INK });
    plot.text(h, "h", { size: 15, dx: 19 });
    return { "silu(h · gate)": silu(dot(h, gate)), "h · up": dot(h, up), "the unit holds": unit(h) };
  },
});
