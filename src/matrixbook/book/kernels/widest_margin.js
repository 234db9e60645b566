explore({
  panels: [{ x: [-2.6, 2.6], y: [-2.1, 2.8], equal: true, xlabel: "bill depth, standardised", ylabel: "mass, standardised" }],
  controls: {
    first: handle("Lower end of the line", [-1.5, -1.5], { color: PURPLE, step: 0.05 }),
    second: handle("Upper end of the line", [0.8, 2.3], { color: PURPLE, step: 0.05 }),
  },
  draw({ first, second }, plot) {
    const { points, signs } = data;
    points.forEach((point, i) => plot.dot(point, { color: signs[i] > 0 ? ORANGE : BLUE, r: 2.2 }));
    plot.text([-2, 2.5], "Gentoo", { color: ORANGE });
    plot.text([2, -1.8], "others", { color: BLUE });
    const along = add(second, scale(-1, first));
    if (norm(along) === 0) return { margin: "no line", "birds on the wrong side": "no line" };
    const unit = scale(1 / norm(along), along), normal = [-unit[1], unit[0]];
    const sides = points.map((point, i) => signs[i] * (dot(point, normal) - dot(first, normal)));
    // The Gentoos get whichever side suits them, so the handles may be swapped.
    const distances = sum(sides) < 0 ? scale(-1, sides) : sides;
    const margin = Math.min(...distances);
    const at = (t, offset) => add(first, add(scale(t, unit), scale(offset, normal)));
    if (margin > 0) plot.polygon([at(-9, margin), at(9, margin), at(9, -margin), at(-9, -margin)], { color: GOLD });
    plot.line([at(-9, 0), at(9, 0)], { width: 1.5 });
    points.forEach((point, i) => distances[i] < Math.max(margin + 0.02, 0) && plot.dot(point, { color: INK, r: 6, hollow: true }));
    return { margin, "birds on the wrong side": distances.filter((d) => d < 0).length };
  },
});
