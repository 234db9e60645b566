const penaltyAt = (power) => 10 ** power;

explore({
  panels: [{ x: [-4, 4], y: [-3, 3], equal: true, wide: true, xlabel: "taste for the first factor", ylabel: "taste for the second" }],
  controls: {
    count: slider("Ratings", 2, { min: 0, max: data.ratings.length }),
    power: slider("λ", -3, { min: -3, max: 2, step: 0.25, show: (v) => `${+penaltyAt(v).toPrecision(2)}` }),
  },
  draw({ count, power }, plot) {
    const films = data.watched.slice(0, count), z = data.ratings.slice(0, count);
    const [u, v] = [0, 1].map((j) => films.map((f) => f[j]));
    const a = dot(u, u) + penaltyAt(power), b = dot(u, v), d = dot(v, v) + penaltyAt(power);
    const taste = scale(1 / (a * d - b * b), matvec([[d, -b], [-b, a]], [dot(u, z), dot(v, z)]));
    plot.axes();
    films.forEach((f, j) => {
      const foot = scale(z[j] / dot(f, f), f), along = scale(12 / norm(f), [-f[1], f[0]]);
      const style = j === count - 1 ? { color: PURPLE } : { color: GREY, width: 1, opacity: 0.6 };
      plot.line([add(foot, along), add(foot, scale(-1, along))], style);
    });
    plot.line([data.truth, taste], { color: ORANGE, width: 1, dash: true });
    plot.dot(data.truth, { color: INK, r: 7, hollow: true });
    plot.dot(taste, { color: ORANGE, r: 5 });
    plot.text([-3.8, 2.7], "○ true taste", { anchor: "start" });
    plot.text([-3.8, 2.25], "● estimate", { anchor: "start", color: ORANGE });
    plot.text([-3.8, 1.8], "― latest rating", { anchor: "start", color: PURPLE });
    const misses = matvec(data.films, add(taste, scale(-1, data.truth)));
    return { estimate: taste, "error over all films": norm(misses) / Math.sqrt(misses.length) };
  },
});
