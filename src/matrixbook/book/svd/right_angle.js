// Both pictures share one panel, so that a phone shows them together with the slider.
const [inputAt, outputAt] = [[-4.3, 0], [2.1, 0]];
const unit = (v) => scale(1 / norm(v), v);
const circle = linspace(0, 2 * Math.PI, 121).map((t) => [Math.cos(t), Math.sin(t)]);

explore({
  panels: [{ x: [-6.4, 6.8], y: [-3.2, 3.9], equal: true, bare: true, wide: true }],
  controls: {
    // Whole-number directions, so that the right angle can be hit exactly.
    stop: slider("Direction", 0, { min: 0, max: data.directions.length - 1, show: (i) => format(data.directions[i]) }),
    matrix: choice("Matrix", "M", Object.keys(data.matrices)),
  },
  draw({ stop, matrix }, plot) {
    const map = (point) => matvec(data.matrices[matrix], point);
    const x = data.directions[stop], y = [-x[1], x[0]];
    const show = (at, title, reach, outline, pair) => {
      const place = (point) => add(at, point);
      for (const axis of [[reach[0], 0], [0, reach[1]]]) plot.line([place(scale(-1, axis)), place(axis)], { color: GREY, width: 0.8 });
      plot.text(place([0, 3.5]), title, { size: 17 });
      plot.polygon(outline.map(place), { color: GOLD });
      const [i, j] = pair.map((v) => scale(0.35, unit(v)));
      if (Math.abs(dot(i, j)) < 1e-9) plot.line([i, add(i, j), j].map(place), { width: 1.5 });
      plot.arrow(at, place(pair[0]), { color: BLUE });
      plot.arrow(at, place(pair[1]), { color: ORANGE });
    };
    const [p, q] = [x, y].map((v) => map(unit(v)));
    show(inputAt, "inputs", [1.6, 1.6], circle, [x, y].map(unit));
    show(outputAt, "outputs", [4.3, 2.9], circle.map(map), [p, q]);
    const between = (Math.acos(dot(unit(p), unit(q))) * 180) / Math.PI;
    return { "angle between outputs": `${between.toFixed(1)}°`, "blue length": +norm(p).toFixed(2), "orange length": +norm(q).toFixed(2) };
  },
});
