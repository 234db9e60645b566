const { x, y, deals } = data;
const pick = (v, rows) => rows.map((i) => v[i]);

function holdOut(held, lam) {
  const rest = range(x.length).filter((i) => !held.includes(i));
  const [xs, ys] = [pick(x, rest), pick(y, rest)], z = xs.map((t) => t - mean(xs));
  const slope = dot(z, ys) / (dot(z, z) + lam), at = (t) => mean(ys) + slope * (t - mean(xs));
  return { held, rest, at, mse: mean(held.map((i) => (y[i] - at(x[i])) ** 2)) };
}

explore({
  panels: [
    { x: [-1.5, 1.5], y: [-1, 1.5], xlabel: "x", ylabel: "y", title: "fit the black rows, predict the orange" },
    { x: [0.4, 5.6], y: [0, 1], xlabel: "fold", ylabel: "MSE", title: "the error on each fold" },
  ],
  controls: {
    fold: slider("Fold", 1, { min: 1, max: 5 }),
    lam: slider("Penalty λ", 0, { min: 0, max: 4, step: 0.5 }),
    deal: slider("Deal", 1, { min: 1, max: deals.length }),
  },
  draw({ fold, lam, deal }, plot, bars) {
    const fits = deals[deal - 1].map((held) => holdOut(held, lam)), now = fits[fold - 1];
    const score = mean(fits.map((fit) => fit.mse));
    plot.line(plot.x.map((t) => [t, now.at(t)]), { color: GREEN, width: 2.5 });
    for (const i of now.rest) plot.dot([x[i], y[i]], { color: INK });
    for (const i of now.held) {
      plot.line([[x[i], y[i]], [x[i], now.at(x[i])]], { color: ORANGE, width: 1.5 });
      plot.dot([x[i], y[i]], { color: ORANGE, r: 5.5 });
    }
    fits.forEach((fit, k) => {
      bars.rect([k + 0.65, 0], [k + 1.35, fit.mse], fit === now ? { color: ORANGE, opacity: 0.8 } : { color: GREY, opacity: 0.35 });
    });
    bars.line(bars.x.map((k) => [k, score]), { color: PURPLE, dash: true });
    return { "rows held out": now.held, "this fold's MSE": now.mse, "mean of the five": score };
  },
});
