// A is diagonal, which loses nothing: random normal vectors favour no direction.
const K = 10;
const DECAY = {
  "fast: 0.8ⁱ": (i) => 0.8 ** (i - 1),
  "steady: 1/i": (i) => 1 / i,
  "slow: 1/√i": (i) => 1 / Math.sqrt(i),
};

function orthonormal(vectors) {
  const basis = [];
  for (let v of vectors) {
    // The second round removes what rounding left behind in the first.
    for (const q of [...basis, ...basis]) v = add(v, scale(-dot(q, v), q));
    basis.push(scale(1 / norm(v), v));
  }
  return basis;
}

// Rotates pairs of rows until all are perpendicular; their lengths are then the answer.
function singularValues(rows) {
  for (let sweep = 0, turned = true; turned && sweep < 30; sweep++) {
    turned = false;
    for (let i = 0; i < rows.length; i++) {
      for (let j = 0; j < i; j++) {
        const [u, v] = [rows[j], rows[i]];
        let a = 0, b = 0, c = 0;
        for (let t = 0; t < u.length; t++) (a += u[t] ** 2), (b += v[t] ** 2), (c += u[t] * v[t]);
        if (c * c <= 1e-20 * a * b) continue;
        const angle = Math.atan2(2 * c, a - b) / 2, cos = Math.cos(angle), sin = Math.sin(angle);
        rows[j] = u.map((x, t) => cos * x + sin * v[t]);
        rows[i] = v.map((x, t) => cos * x - sin * u[t]);
        turned = true;
      }
    }
  }
  return rows.map(norm).sort((a, b) => b - a);
}

explore({
  panels: [{ x: [0, 21], y: [-2, 0.1], wide: true, aspect: 0.6, xlabel: "layer i", ylabel: "singular value", ytick: (t) => `${+(10 ** t).toPrecision(1)}` }],
  controls: {
    decay: choice("Decay", "steady: 1/i", Object.keys(DECAY)),
    m: slider("Random vectors", 12, { min: K, max: data.omega.length }),
    q: slider("Power steps", 0, { min: 0, max: 4 }),
  },
  draw({ decay, m, q }, plot) {
    const sigma = data.omega[0].map((_, i) => DECAY[decay](i + 1));
    const times = (vectors) => vectors.map((v) => v.map((x, i) => sigma[i] * x));
    let Q = data.omega.slice(0, m);
    for (let product = 0; product <= 2 * q; product++) Q = orthonormal(times(Q));
    const s = singularValues(times(Q)).slice(0, K);

    const at = (value, i) => [i + 1, Math.log10(value)];
    plot.rect([0, -2], [K + 0.5, 0.1], { color: GOLD, opacity: 0.1 });
    plot.text([K / 2, -1.85], "the ten that we want", { color: GREY });
    s.forEach((value, i) => plot.line([at(value, i), at(sigma[i], i)], { color: ORANGE }));
    sigma.slice(0, 20).forEach((value, i) => plot.dot(at(value, i), { color: INK, r: 5, hollow: true }));
    s.forEach((value, i) => plot.dot(at(value, i), { color: BLUE }));

    const ratio = Math.sqrt(dot(sigma, sigma) - dot(s, s)) / norm(sigma.slice(K));
    return { "error above the best": `${(100 * Math.max(ratio - 1, 0)).toFixed(2)}%`, passes: 2 * q + 2 };
  },
});
