function fit(x, y) {
  const u = x.map((t) => t - mean(x)), slope = dot(u, y) / dot(u, u);
  return { slope, at: (t) => mean(y) + slope * (t - mean(x)) };
}
const known = fit(data.x, data.y);

explore({
  panels: [{ x: [-1, 15], y: [0, 11], xlabel: "x", ylabel: "y", wide: true, aspect: 0.55 }],
  controls: { fill: slider("Fill the gap with", 4, { min: 0, max: 14, step: 0.5 }) },
  draw({ fill }, plot) {
    const all = fit([...data.x, fill], [...data.y, data.target]);
    plot.line(plot.x.map((t) => [t, data.target]), { color: ORANGE, width: 1, opacity: 0.4 });
    plot.line(plot.x.map((t) => [t, known.at(t)]), { color: GREY, width: 1.5, dash: true });
    plot.line(plot.x.map((t) => [t, all.at(t)]), { color: GREEN, width: 2.5 });
    data.x.forEach((t, i) => plot.dot([t, data.y[i]], { color: INK }));
    plot.dot([fill, data.target], { color: ORANGE, r: 5.5 });
    return { "slope of the complete rows": known.slope, "slope with the filled row": all.slope };
  },
});
