const REACH = 2, part = (label, value) => slider(label, value, { min: -1.2, max: 1.2, step: 0.1, show: format });

explore({
  panels: [
    { x: [-1.5, 1.5], y: [-1.5, 1.5], equal: true, title: "the eigenvalues a + bi and a − bi" },
    { x: [-REACH, REACH], y: [-REACH, REACH], equal: true, title: "(1, 0), multiplied 24 times" },
  ],
  controls: { a: part("a", 0.8), b: part("b", 0.4) },
  draw({ a, b }, left, right) {
    const ring = linspace(0, 2 * Math.PI, 73).map((t) => [Math.cos(t), Math.sin(t)]);
    for (const plot of [left, right]) {
      plot.axes();
      plot.line(ring, { color: GREY, width: 1, dash: true });
    }
    left.line([[a, -b], [0, 0], [a, b]], { color: PURPLE, width: 1 });
    left.dot([a, b], { color: PURPLE, r: 5 });
    left.dot([a, -b], { color: PURPLE, r: 5, hollow: true });
    left.text([-1.05, 1.05], "size 1", { color: GREY });
    const path = [[1, 0]], outside = (point) => point.some((entry) => Math.abs(entry) > REACH);
    while (path.length <= 24 && !outside(path.at(-1))) path.push(matvec([[a, -b], [b, a]], path.at(-1)));
    right.line(path, { color: ORANGE, width: 1.2 });
    path.forEach((point, k) => right.dot(point, { color: k ? ORANGE : BLUE, r: k ? 3 : 5 }));
    if (outside(path.at(-1))) right.text([0, -1.8], `out of the picture at step ${path.length - 1}`);
    const square = Math.round(100 * (a * a + b * b));
    return {
      size: Math.sqrt(square) / 10,
      "degrees a step": square ? (Math.atan2(b, a) * 180) / Math.PI : NaN,
      "the point": square < 100 ? "closes in" : square > 100 ? "flies off" : "keeps its distance",
    };
  },
});
