const n = data.names.length, zen = data.names.indexOf("this");

function pagerank(edges, damping) {
  const out = Array(n).fill(0);
  for (const [i] of edges) out[i] += 1;
  let x = Array(n).fill(1 / n);
  // 0.95 ** 600 is far below the last digit shown.
  for (let step = 0; step < 600; step++) {
    const followed = Array(n).fill(0);
    for (const [i, j] of edges) followed[j] += (damping * x[i]) / out[i];
    const jumped = (1 - sum(followed)) / n;
    x = followed.map((share) => share + jumped);
  }
  return x;
}

explore({
  panels: [{ x: [-2.8, 10], y: [-11.7, -0.3], bare: true, wide: true, aspect: 0.6, title: "PageRank" }],
  controls: {
    importer: choice("Imported by", "nothing", ["nothing", "abc", "asyncio", "builtins", "functools", "os", "re", "sys", "turtle", "types", "warnings"]),
    damping: slider("Damping", 0.85, { min: 0, max: 0.95, step: 0.05 }),
  },
  draw({ importer, damping }, plot) {
    const source = data.names.indexOf(importer);
    const x = pagerank(source < 0 ? data.edges : [...data.edges, [source, zen]], damping);
    const order = range(n).sort((i, j) => x[j] - x[i]);
    const leaders = order.filter((i) => i !== zen).slice(0, 10);
    order.filter((i) => i === zen || leaders.includes(i)).forEach((i, row) => {
      const color = i === zen ? ORANGE : i === source ? PURPLE : BLUE, y = -row - 1;
      plot.rect([0, y - 0.35], [100 * x[i], y + 0.35], { color, opacity: 0.85 });
      plot.text([0, y], data.names[i], { anchor: "end", dx: -6, color });
      plot.text([100 * x[i], y], `${(100 * x[i]).toFixed(2)}%`, { anchor: "start", dx: 5, color: GREY, size: 12 });
    });
    return { "score of “this”, in %": 100 * x[zen], "modules above it": x.filter((score) => score > x[zen] + 1e-12).length };
  },
});
