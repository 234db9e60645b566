// The first two planes, x₁ − x₃ = 0 and x₂ + x₃ = 1, share the line ON_BOTH + t ALONG.
const ON_BOTH = [0, 1, 0], ALONG = [1, -1, 1];

explore({
  panels: [view3d({ reach: 4.6, wide: true, labels: ["x₁", "x₂", "x₃"], turn: 25, tilt: 15 })],
  controls: {
    k: slider("k", 2, { min: -2, max: 2, show: format }),
    c: slider("c", 3, { min: -1, max: 3, show: format }),
  },
  draw({ k, c }, space) {
    const normal = [1, 1, k], radius = 3.6;
    const nearest = add(ON_BOTH, scale((c - 1) / dot(normal, normal), normal));
    space.plane([1, 0, 1], [0, 1, 0], { at: ON_BOTH, radius, color: PURPLE });
    space.plane([1, 0, 0], [0, 1, -1], { at: ON_BOTH, radius, color: GREEN });
    space.plane([1, -1, 0], [-k, 0, 1], { at: nearest, radius, color: GOLD });
    const all = k === 0 && c === 1;
    space.line([-2.1, 2.1].map((t) => add(ON_BOTH, scale(t, ALONG))), { color: INK, width: all ? 4 : 1.5, dash: !all });
    if (k === 0) return { "last row after elimination": [0, 0, 0, c - 1], solutions: all ? "the whole line" : "none" };
    const point = add(ON_BOTH, scale((c - 1) / k, ALONG));
    space.dot(point, { color: INK, r: 6 });
    return { "last row after elimination": [0, 0, k, c - 1], solutions: point };
  },
});
