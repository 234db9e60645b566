explore({
  panels: [{ x: [0.4, 10.6], y: [0, 120], wide: true, aspect: 0.6, xlabel: "layer", ylabel: "singular value" }],
  controls: {
    k: slider("Layers offered, k", 10, { min: 1, max: 10 }),
    lam: slider("λ", 4, { min: 0, max: 100 }),
  },
  draw({ k, lam }, plot) {
    const d = data.values.map((s, i) => (i < k ? Math.max(s - lam, 0) : 0));
    data.values.forEach((s, i) => {
      plot.rect([i + 0.65, 0], [i + 1.35, s], { color: LIGHT, opacity: 1 });
      plot.rect([i + 0.65, 0], [i + 1.35, d[i]], { color: BLUE, opacity: 1 });
    });
    plot.line([[0, lam], [11, lam]], { color: ORANGE, width: 1.5, dash: true });
    plot.text([2.5, lam], "λ", { color: ORANGE, dy: -10 });
    plot.text([10.3, 114], "grey: the table; blue: the fit", { anchor: "end", color: GREY });
    // The layers are orthonormal, so the squared error needs only their overlaps with the truth.
    const squares = data.squares - 2 * dot(d, data.overlaps) + dot(d, d);
    return { "layers left": d.filter((s) => s > 0).length, "RMSE against the truth": Math.sqrt(squares / data.entries) };
  },
});
