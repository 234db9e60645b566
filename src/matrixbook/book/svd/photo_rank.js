const [n, p] = [data.u[0].length, data.v[0].length];
const weights = data.s.map((sigma) => sigma / data.unit ** 2);
const grey = (v) => [255 * v, 255 * v, 255 * v];

function layers(from, to) {
  return range(n).map((i) => {
    const row = Array(p).fill(0);
    for (let k = from; k < to; k++) {
      const factor = weights[k] * data.u[k][i];
      for (let j = 0; j < p; j++) row[j] += factor * data.v[k][j];
    }
    return row;
  });
}

// One picture at a time, so that a phone shows it together with the slider.
explore({
  panels: [{ x: [0, p], y: [0, n], equal: true, bare: true, wide: true }],
  controls: {
    k: slider("Rank k", 8, { min: 1, max: data.u.length }),
    show: choice("Show", "the first k layers", ["the first k layers", "layer k alone"]),
  },
  draw({ k, show }, picture) {
    const typical = data.s[k - 1] / Math.sqrt(n * p);
    if (show === "layer k alone") picture.image(layers(k - 1, k), (v) => grey(0.5 + v / (6 * typical)));
    else picture.image(layers(0, k), grey);
    return {
      "σₖ": data.s[k - 1],
      error: `${((100 * norm(data.s.slice(k))) / norm(data.s)).toFixed(2)}%`,
      "numbers kept": `${((100 * k * (n + p + 1)) / (n * p)).toFixed(1)}%`,
    };
  },
});
