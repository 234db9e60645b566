const count = data.values.up.length;

explore({
  panels: [
    { x: [0, count], y: [0, 1.05], xlabel: "i", ylabel: "σᵢ / σ₁", title: "singular values" },
    { x: [0, 205], y: [-3, 103], xlabel: "size (%)", ylabel: "error (%)", title: "error against size" },
  ],
  controls: {
    name: choice("Matrix", "up", Object.keys(data.values)),
    k: slider("Rank", 209, { min: 1, max: count }),
  },
  draw({ name, k }, spectrum, trade) {
    const s = data.values[name], [p, q] = data.shapes[name], whole = norm(s);
    const at = (rank) => [(100 * rank * (p + q)) / (p * q), (100 * norm(s.slice(rank))) / whole];
    const outline = s.map((value, i) => [i + 1, value / s[0]]);
    spectrum.polygon([[1, 0], ...outline.slice(0, k), [k, 0]], { color: ORANGE });
    spectrum.line(outline, { color: INK, width: 1.5 });

    const [size, error] = at(k);
    trade.line([[100, -3], [100, 103]], { color: GREY, width: 1, dash: true });
    trade.text([100, 93], "no saving", { color: GREY, anchor: "start", dx: 5 });
    trade.line(range(count / 4 + 1).map((i) => at(4 * i)), { color: ORANGE });
    trade.dot([size, error], { color: ORANGE, r: 5 });
    for (const [bits, share] of data.rounding[name]) {
      const point = [(100 * (bits + 0.5)) / 16, 100 * share];
      trade.dot(point, { color: BLUE });
      trade.text(point, `${bits} bits`, { color: BLUE, size: 12, anchor: "start", dx: 6, dy: -5 });
    }
    const [, fourBits] = data.rounding[name].find(([bits]) => bits === 4);
    return { "size (%)": size, "error (%)": error, "error at 4 bits (%)": 100 * fourBits };
  },
});
