const DEGREE = 8;
const powers = (x) => range(DEGREE).map((j) => x ** (j + 1));
const rms = (v) => norm(v) / Math.sqrt(v.length);

// Ridge's matrix is positive definite, so elimination needs no row swaps.
function solve(A, b) {
  const T = A.map((row, i) => [...row, b[i]]);
  for (const j of range(b.length)) {
    T[j] = scale(1 / T[j][j], T[j]);
    for (const i of range(b.length)) if (i !== j) T[i] = add(T[i], scale(-T[i][j], T[j]));
  }
  return T.map((row) => row.at(-1));
}

function ridge(x, y, lam) {
  const columns = transpose(x.map(powers)), means = columns.map(mean);
  const Zt = columns.map((column, j) => column.map((v) => v - means[j]));
  const beta = solve(Zt.map((u, i) => Zt.map((v, j) => dot(u, v) + (i === j ? lam : 0))), matvec(Zt, y));
  const b = mean(y) - dot(means, beta);
  return { beta, predict: (t) => b + dot(powers(t), beta) };
}

function assess(exponent) {
  const { x, y } = data, lam = 10 ** exponent, fit = ridge(x, y, lam);
  const error = (xs, ys) => rms(xs.map((t, i) => ys[i] - fit.predict(t)));
  return { exponent, ...fit, training: error(x, y), heldOut: error(data.x_new, data.y_new) };
}

const truth = (t) => 0.47 + 0.74 * t;
const grid = linspace(Math.min(...data.x), Math.max(...data.x), 100);
const sweep = linspace(-3, 3, 61).map(assess);
const tenTo = (exponent) => `${+(10 ** exponent).toPrecision(2)}`;
const alongPenalty = { x: [-3.1, 3.1], xlabel: "penalty λ", xtick: tenTo, aspect: 0.6 };

explore({
  panels: [
    { x: [-1.4, 1.4], y: [-1.5, 2.5], xlabel: "x", ylabel: "y", wide: true, aspect: 0.42 },
    { ...alongPenalty, y: [-4.2, 5.2], title: "the eight coefficients", ylabel: "coefficient" },
    { ...alongPenalty, y: [0, 1.8], title: "errors", ylabel: "RMSE" },
  ],
  controls: { exponent: slider("Penalty λ", -2, { min: -3, max: 3, step: 0.1, show: tenTo }) },
  draw({ exponent }, curve, path, errors) {
    const now = assess(exponent);
    curve.line(grid.map((t) => [t, truth(t)]), { color: GREY, width: 1.2, dash: true });
    curve.text([0.55, truth(0.55)], "truth", { color: GREY, dy: -14 });
    curve.line(grid.map((t) => [t, now.predict(t)]), { color: BLUE });
    data.x.forEach((t, i) => curve.dot([t, data.y[i]], { color: INK, r: 3 }));

    for (const plot of [path, errors]) plot.line(plot.y.map((v) => [exponent, v]), { color: GOLD });
    now.beta.forEach((value, j) => {
      path.line(sweep.map((fit) => [fit.exponent, fit.beta[j]]), { color: BLUE, width: 1.2, opacity: 0.6 });
      path.dot([exponent, value], { color: BLUE, r: 3 });
    });
    for (const [key, color] of [["training", GREY], ["heldOut", PURPLE]]) {
      errors.line(sweep.map((fit) => [fit.exponent, fit[key]]), { color });
      errors.dot([exponent, now[key]], { color });
    }
    errors.text([-0.5, 0.9], "held out", { color: PURPLE, anchor: "start" });
    errors.text([0.5, 0.18], "training", { color: GREY, anchor: "start" });
    return {
      "training RMSE": now.training,
      "held-out RMSE": now.heldOut,
      "length of β": norm(now.beta),
    };
  },
});
