explore({
  panels: [
    { x: [-5, 5], y: [-5, 5], equal: true, title: "the query and the keys" },
    { x: [0, 5], y: [-0.1, 1.1], bare: true, aspect: 0.92, title: "weights" },
  ],
  controls: { query: handle("Query", [1.5, 1.75], { color: ORANGE, step: 0.25 }) },
  draw({ query }, plane, bars) {
    const names = ["a", "b", "c", "d", "e"];
    const raised = matvec(data.keys, query).map((score) => Math.exp(score / Math.SQRT2));
    const weights = scale(1 / sum(raised), raised);
    plane.axes();
    plane.polygon(data.keys.slice(0, 4), { color: BLUE, opacity: 0.08 });
    bars.line([[0, 0], [5, 0]], { color: GREY, width: 1 });
    data.keys.forEach((key, j) => {
      plane.dot(key, { r: 3 + 8 * weights[j] });
      plane.text(key, names[j], { color: BLUE, size: 15, dx: key[0] > 0 ? 14 : -14, dy: 8 });
      bars.rect([j + 0.15, 0], [j + 0.85, weights[j]], { opacity: 0.8 });
      bars.text([j + 0.5, weights[j]], weights[j].toFixed(2), { dy: -10 });
      bars.text([j + 0.5, 0], names[j], { color: BLUE, size: 15, dy: 12 });
    });
    plane.arrow([0, 0], query, { color: ORANGE, label: "q" });
    return { "length of the query": norm(query), "largest weight": Math.max(...weights) };
  },
});
