const TARGET = [-1, 3];
const weight = { min: -3, max: 3, step: 0.25, show: format };

explore({
  panels: [{ x: [-7, 7], y: [-5, 6], equal: true, wide: true }],
  controls: {
    a: handle("Vector a", [3, 1], { color: BLUE, step: 0.5 }),
    b: handle("Vector b", [1, 2], { color: ORANGE, step: 0.5 }),
    c: slider("Weight c", 1.5, weight),
    d: slider("Weight d", 1.5, weight),
  },
  draw({ a, b, c, d }, plot) {
    const turn = scale(c, a), tip = add(turn, scale(d, b));
    const at = (s, t) => add(scale(s, a), scale(t, b));
    for (const k of linspace(-9, 9, 19)) {
      plot.line([at(k, -9), at(k, 9)], { color: LIGHT, width: 1 });
      plot.line([at(-9, k), at(9, k)], { color: LIGHT, width: 1 });
    }
    plot.axes();
    plot.dot(TARGET, { color: PURPLE, r: 8, hollow: true });
    plot.arrow([0, 0], turn, { color: BLUE, width: 1.8, dash: true });
    plot.arrow(turn, tip, { color: ORANGE, width: 1.8, dash: true });
    plot.arrow([0, 0], tip, { color: GREEN });
    plot.arrow([0, 0], a, { color: BLUE });
    plot.arrow([0, 0], b, { color: ORANGE });
    plot.text(a, "a", { color: BLUE, size: 15, dx: 10, dy: 18 });
    plot.text(b, "b", { color: ORANGE, size: 15, dx: -18, dy: -8 });
    const inside = ([x, y]) => x >= plot.x[0] && x <= plot.x[1] && y >= plot.y[0] && y <= plot.y[1];
    if (inside(tip)) plot.text(tip, "ca + db", { color: GREEN, size: 15, dx: -3.5 * tip[0], dy: tip[1] > 5 ? 18 : -16 });
    if (!inside(tip) || !inside(turn)) plot.text([0, -4.5], "The walk leaves the picture", { color: GREY });
    const miss = norm(add(tip, scale(-1, TARGET)));
    return { a, b, "ca + db": tip, "on the ring": miss === 0 ? "yes" : "no" };
  },
});
