function fitLine(points) {
  const [x, y] = transpose(points), u = x.map((t) => t - mean(x));
  return { at: (t) => mean(y) + (dot(u, y) / dot(u, u)) * (t - mean(x)), leverage: 1 / x.length + u.at(-1) ** 2 / dot(u, u) };
}

explore({
  panels: [{ x: [-1.2, 7.2], y: [-2, 17], wide: true, aspect: 0.7, xlabel: "x", ylabel: "y" }],
  controls: { point: handle("The fourth point", [3, 15], { color: ORANGE, step: 0.5 }) },
  draw({ point }, plot) {
    const three = transpose([data.x, data.y]), [t, height] = point;
    const without = fitLine(three), all = fitLine([...three, point]);
    const r = height - all.at(t), error = height - without.at(t);
    plot.line(plot.x.map((s) => [s, without.at(s)]), { color: PURPLE, width: 1.5, dash: true });
    plot.line(plot.x.map((s) => [s, all.at(s)]), { color: GREEN, width: 2.5 });
    plot.text([7, 1.2], "solid: fitted to all four", { color: GREEN, anchor: "end" });
    plot.text([7, -0.4], "dashed: the orange point left out", { color: PURPLE, anchor: "end" });
    plot.line([point, [t, without.at(t)]], { color: PURPLE, width: 7, opacity: 0.3 });
    plot.line([point, [t, all.at(t)]], { color: ORANGE });
    for (const each of three) plot.dot(each, { color: INK, r: 4 });
    plot.dot(point, { color: ORANGE, r: 5 });
    return { "residual r": r, "leverage h": all.leverage, "r / (1 − h)": r / (1 - all.leverage), "error when left out": error };
  },
});
