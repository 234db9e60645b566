explore({
  panels: [{ x: [0, 1.5], y: [0, 3], wide: true, aspect: 0.65, xlabel: "true distance", ylabel: "distance after projection" }],
  controls: { m: slider("Columns kept, m", 10, { min: 5, max: data.rows[0].length, step: 5 }) },
  draw({ m }, plot) {
    const rows = data.rows.map((row) => row.slice(0, m)), errors = [];
    plot.polygon([[0, 0], [1.5, 1.2], [1.5, 1.8]], { color: GOLD, opacity: 0.2 });
    plot.line([[0, 0], [1.5, 1.5]], { color: GREY, width: 1 });
    plot.text([0.4, 0.75], "within 20%", { color: GREY });
    rows.forEach((u, i) => rows.slice(0, i).forEach((v, j) => {
      const truth = data.distances[i][j], found = norm(add(u, scale(-1, v))) / Math.sqrt(m);
      errors.push(Math.abs(found / truth - 1));
      plot.dot([truth, found], { color: errors.at(-1) > 0.2 ? ORANGE : BLUE, r: 2.5, opacity: 0.7 });
    }));
    const percent = (share) => `${(100 * share).toFixed(1)}%`;
    return { "RMS error": percent(norm(errors) / Math.sqrt(errors.length)), "worst error": percent(Math.max(...errors)) };
  },
});
