const signs = data.labels.map((label) => 2 * label - 1);

// The chapter's climb_dual.
function climb(K, C) {
  const lowest = signs.map((s) => Math.min(0, C * s)), highest = signs.map((s) => Math.max(0, C * s));
  const a = signs.map(() => 0), g = [...signs], n = a.length;
  let b = 0;
  for (let step = 0; step < 200000; step++) {
    let i = -1, j = -1, least = Infinity, best = 0;
    for (let k = 0; k < n; k++) if (a[k] < highest[k] && (i < 0 || g[k] > g[i])) i = k;
    for (let k = 0; k < n; k++) {
      if (a[k] <= lowest[k]) continue;
      least = Math.min(least, g[k]);
      const promise = (g[i] - g[k]) / Math.sqrt(Math.max(2 - 2 * K[i][k], 1e-12));
      if (promise > best) [best, j] = [promise, k];
    }
    b = (g[i] + least) / 2;
    if (g[i] - least < 1e-7) break;
    const t = Math.min((g[i] - g[j]) / (2 - 2 * K[i][j]), highest[i] - a[i], a[j] - lowest[j]);
    a[i] += t;
    a[j] -= t;
    for (let k = 0; k < n; k++) g[k] -= t * (K[i][k] - K[j][k]);
  }
  return { a, b };
}

const power = (exponent) => String(+(10 ** exponent).toPrecision(2));

explore({
  panels: [{ x: [-2.1, 2.1], y: [-1.6, 1.6], equal: true, wide: true, bare: true }],
  controls: {
    reach: slider("Kernel's γ", -0.5, { min: -1.5, max: 2, step: 0.25, show: power }),
    price: slider("Price of slack C", 0, { min: -1, max: 3, step: 0.25, show: power }),
  },
  draw({ reach, price }, plot) {
    const { points, fresh, labels, truth } = data, gamma = 10 ** reach;
    const kernel = (x, u) => Math.exp(-gamma * ((x[0] - u[0]) ** 2 + (x[1] - u[1]) ** 2));
    const { a, b } = climb(points.map((x) => points.map((u) => kernel(x, u))), 10 ** price);
    const support = range(a.length).filter((i) => a[i] !== 0);
    const score = (x) => support.reduce((z, i) => z + a[i] * kernel(x, points[i]), b);
    const scores = linspace(1.6, -1.6, 128).map((y) => linspace(-2.1, 2.1, 168).map((x) => score([x, y])));
    plot.image(scores, (z) => (z > 1 ? [245, 210, 184] : z > 0 ? [251, 234, 221] : z > -1 ? [224, 238, 246] : [189, 218, 235]));
    points.forEach((point, i) => plot.dot(point, { color: labels[i] ? ORANGE : BLUE, r: 3 }));
    support.forEach((i) => plot.dot(points[i], { color: GREY, r: 6, hollow: true }));
    const wrong = (rows, answers) => rows.filter((x, i) => +(score(x) > 0) !== answers[i]).length;
    return { "support vectors": support.length, "wrong in training": wrong(points, labels), "wrong on new points": wrong(fresh, truth) };
  },
});
