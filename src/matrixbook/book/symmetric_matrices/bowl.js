const entry = (label, value) => slider(label, value, { min: -4, max: 4, step: 0.5, show: format });
const RADIUS = 2.4, HEIGHT = 0.4;  // the unit disc is drawn wide and the heights low, so that all fit

explore({
  panels: [view3d({ reach: 3.8, wide: true, labels: ["x₁", "x₂", "height"], turn: -72, tilt: 20 })],
  controls: { a: entry("Top left, a", 4), b: entry("Off the diagonal, b", 0.5), d: entry("Bottom right, d", 1) },
  draw({ a, b, d }, space) {
    const at = (r, angle) => {
      const x = [r * Math.cos(angle), r * Math.sin(angle)];
      return [...scale(RADIUS, x), HEIGHT * dot(x, matvec([[a, b], [b, d]], x))];
    };
    const mesh = { color: GREY, width: 0.8, opacity: 0.8 }, top = Math.atan2(2 * b, a - d) / 2;
    for (const r of [0.25, 0.5, 0.75, 1]) space.line(linspace(0, 2 * Math.PI, 49).map((t) => at(r, t)), r < 1 ? mesh : { width: 1.3 });
    const across = (angle, style) => space.line(linspace(-1, 1, 17).map((r) => at(r, angle)), style);
    for (const k of [1, 2, 3, 5, 6, 7]) across(top + (k * Math.PI) / 8, mesh);
    across(top, { color: BLUE, width: 3 });
    across(top + Math.PI / 2, { color: ORANGE, width: 3 });
    const trace = a + d, determinant = a * d - b * b, gap = Math.hypot(a - d, 2 * b);
    const sign = trace >= 0 ? "positive" : "negative";
    return {
      "blue eigenvalue": (trace + gap) / 2,
      "orange eigenvalue": (trace - gap) / 2,
      determinant,
      "S is": determinant < 0 ? "indefinite" : `${sign} ${determinant > 0 ? "definite" : "semidefinite"}`,
    };
  },
});
