const { means, names } = data;

explore({
  panels: [{ x: [0.4, 3.9], y: [-1, 10], ylabel: "mass (kg)", wide: true, aspect: 0.55, xtick: () => "" }],
  controls: { b: slider("Intercept", 1.5, { min: 0, max: 9, step: 0.5 }) },
  draw({ b }, plot) {
    const coef = means.map((m) => m - b);
    plot.line(plot.x.map((t) => [t, b]), { color: GREY, dash: true });
    plot.text([3.85, b], "intercept", { color: GREY, anchor: "end", dy: -10 });
    means.forEach((m, j) => {
      plot.line([[j + 0.75, m], [j + 1.25, m]], { color: GREEN, width: 3 });
      plot.arrow([j + 1, b], [j + 1, m], { color: ORANGE });
      plot.text([j + 1, -0.5], names[j]);
    });
    return { coefficients: coef, predictions: coef.map((c) => b + c), "squared length of the coefficients": dot(coef, coef) };
  },
});
