const u = [2, 0, 1], v = [0, 2, 1], origin = [0, 0, 0], target = [1, 1, 3];
const weight = (label, value) => slider(label, value, { min: -1, max: 1, step: 0.25, show: format });

explore({
  panels: [view3d({ reach: 4.6, wide: true, turn: -112, tilt: 12 })],
  controls: {
    a: weight("Weight of u", 1),
    b: weight("Weight of v", 1),
    c: weight("Weight of w", 0),
    height: slider("Last entry of w", 0, { min: -2, max: 2, show: format }),
  },
  draw({ a, b, c, height }, space) {
    const w = [1, -1, height];
    const first = scale(a, u), second = add(first, scale(b, v)), end = add(second, scale(c, w));
    space.plane(u, v, { radius: 3.9, opacity: 0.16 });
    for (const k of [-1, 0, 1]) {
      space.line([add(scale(k, u), scale(-1, v)), add(scale(k, u), v)], { width: 0.7, color: BLUE, opacity: 0.5 });
      space.line([add(scale(k, v), scale(-1, u)), add(scale(k, v), u)], { width: 0.7, color: BLUE, opacity: 0.5 });
    }
    space.line([origin, first], { color: BLUE, dash: true });
    space.line([first, second], { color: ORANGE, dash: true });
    space.line([second, end], { color: GREEN, dash: true });
    space.arrow(origin, u, { color: BLUE, label: "u" });
    space.arrow(origin, v, { color: ORANGE, label: "v" });
    space.arrow(origin, w, { color: GREEN, label: "w" });
    space.dot(target, { color: PURPLE, r: 7, hollow: true, drop: true });
    space.text(target, "target", { color: PURPLE, dy: -16 });
    space.dot(end, { color: INK, drop: true });
    return {
      w,
      combination: end,
      "distance to the target": norm(add(end, scale(-1, target))),
      "u, v and w span": height === 0 ? "a plane" : "all of space",
    };
  },
});
