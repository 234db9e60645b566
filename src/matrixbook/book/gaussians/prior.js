const { u, v } = data;
const slopes = linspace(-3, 4, 281);

explore({
  panels: [{ x: [-3, 4], y: [0, 1.2], xlabel: "slope m", title: "each curve is scaled to a height of 1", wide: true, aspect: 0.5, ytick: () => "" }],
  controls: {
    tau: slider("Noise τ", 1, { min: 0.25, max: 3, step: 0.25 }),
    width: slider("Prior's width s", 1, { min: 0.25, max: 3, step: 0.25 }),
  },
  draw({ tau, width }, plot) {
    const lam = (tau / width) ** 2, best = dot(u, v) / (dot(u, u) + lam);
    const bells = [
      ["prior", GREY, 0, width, "end"],
      ["likelihood", BLUE, dot(u, v) / dot(u, u), tau / norm(u), "start"],
      ["product", ORANGE, best, tau / Math.sqrt(dot(u, u) + lam), "middle"],
    ];
    for (const [name, color, peak, spread, anchor] of bells) {
      plot.line(slopes.map((m) => [m, Math.exp(-(((m - peak) / spread) ** 2) / 2)]), { color });
      plot.text([peak, anchor === "middle" ? 1.15 : 1.06], name, { color, anchor });
    }
    plot.line([[best, 0], [best, 1]], { color: ORANGE, width: 1, dash: true });
    return { "penalty λ": lam, "most probable slope": best };
  },
});
