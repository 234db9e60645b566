explore({
  panels: [{ x: [-5, 5], y: [-3.5, 4], equal: true, wide: true }],
  controls: {
    a: handle("Vector a", [3, 1], { color: BLUE, step: 0.25 }),
    b: handle("Vector b", [1, 1.5], { color: ORANGE, step: 0.25 }),
  },
  draw({ a, b }, plot) {
    const product = dot(a, b), lengths = norm(a) * norm(b);
    const turn = lengths ? Math.atan2(a[0] * b[1] - a[1] * b[0], product) : NaN;
    if (norm(a)) {
      const ahead = scale(1 / norm(a), a), aside = [-ahead[1], ahead[0]];
      const at = (s, t) => add(scale(s, ahead), scale(t, aside));
      plot.polygon([at(0, -9), at(9, -9), at(9, 9), at(0, 9)], { color: BLUE, opacity: 0.07 });
      plot.line([at(0, -9), at(0, 9)], { color: GREY, width: 1.2, dash: true });
      plot.text(at(1.8, -2), "a · b > 0", { color: BLUE });
      plot.text(at(-1.8, -2), "a · b < 0", { color: GREY });
      if (lengths) {
        const arc = linspace(0, turn, 30).map((t) => at(0.8 * Math.cos(t), 0.8 * Math.sin(t)));
        const corner = [at(0.5, 0), at(0.5, 0.5 * Math.sign(turn)), at(0, 0.5 * Math.sign(turn))];
        plot.polygon([[0, 0], ...(product ? arc : corner)], { color: GOLD, opacity: 0.5 });
      }
    }
    plot.axes();
    plot.arrow([0, 0], a, { color: BLUE, label: "a" });
    plot.arrow([0, 0], b, { color: ORANGE, label: "b" });
    return { a, b, "a · b": product, cosine: product / lengths, "angle in degrees": (Math.abs(turn) * 180) / Math.PI };
  },
});
