const STEPS = ["the two vectors", "scale a₁", "project a₂", "subtract", "scale the rest"];

explore({
  panels: [{ x: [-3, 3], y: [-1.75, 2.75], equal: true, wide: true }],
  controls: {
    first: handle("First vector", [2.5, 0.75], { color: BLUE, step: 0.25 }),
    second: handle("Second vector", [1, 2], { color: ORANGE, step: 0.25 }),
    step: slider("Step", 4, { min: 0, max: 4, show: (k) => STEPS[k] }),
  },
  draw({ first, second, step }, plot) {
    const origin = [0, 0];
    plot.axes();
    plot.line(linspace(0, 2 * Math.PI, 73).map((t) => [Math.cos(t), Math.sin(t)]), { color: LIGHT, width: 1.5 });
    plot.arrow(origin, first, { color: BLUE, label: "a₁", width: 1.5 });
    plot.arrow(origin, second, { color: ORANGE, label: "a₂", width: 1.5 });
    if (norm(first) === 0) return { "q₁": "none: a₁ is zero" };

    const q1 = scale(1 / norm(first), first), shadow = scale(dot(q1, second), q1);
    const rest = add(second, scale(-1, shadow)), left = norm(rest) > 1e-9;
    const q2 = scale(1 / norm(rest), rest), away = left ? scale(-15, q2) : [0, -15];
    if (step >= 2) {
      plot.line([origin, shadow], { color: GOLD, width: 9, opacity: 0.45 });
      plot.line([shadow, second], { color: GREY, width: 1.2, dash: true });
    }
    if (step >= 3 && left) {
      plot.arrow(origin, rest, { color: GREY, label: "w₂", width: 1.5 });
      plot.line([q1, add(q1, q2), q2].map((p) => scale(0.18, p)), { width: 1.2 });
    }
    if (step >= 1) {
      plot.arrow(origin, q1, { color: PURPLE, width: 3.5 });
      plot.text(q1, "q₁", { color: PURPLE, size: 15, dx: away[0], dy: -away[1] });
    }
    if (step >= 4 && left) {
      plot.arrow(origin, q2, { color: GREEN, width: 3.5 });
      plot.text(q2, "q₂", { color: GREEN, size: 15, dx: -17 * q1[0], dy: 17 * q1[1] });
    }
    return { "q₁": q1, "q₁ · a₂": dot(q1, second), "length of w₂": norm(rest), "q₂": left ? q2 : "none: nothing is left" };
  },
});
