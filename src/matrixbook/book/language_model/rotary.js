const QUERY = [2, 0], KEY = [1.5, 0];
function turn([x, y], degrees) {
  const angle = (degrees * Math.PI) / 180, c = Math.cos(angle), s = Math.sin(angle);
  return [x * c - y * s, x * s + y * c];
}

explore({
  panels: [
    { x: [-3, 3], y: [-2.7, 2.7], equal: true, title: "after turning" },
    { x: [-0.5, 12.5], y: [-3.5, 3.5], xlabel: "gap", ylabel: "score", title: "the score at each gap" },
  ],
  controls: {
    place: slider("Slide both: the key's position", 1, { min: 0, max: 24 }),
    gap: slider("Gap to the query", 2, { min: 0, max: 12 }),
    rate: slider("Degrees for each position", 30, { min: 5, max: 90, step: 5 }),
  },
  draw({ place, gap, rate }, plane, wave) {
    const q = turn(QUERY, (place + gap) * rate), k = turn(KEY, place * rate), score = dot(q, k);
    plane.axes();
    plane.line(linspace(0, 360, 73).map((t) => turn(QUERY, t)), { color: LIGHT, width: 1 });
    const between = linspace(0, (gap * rate) % 360, 40).map((t) => turn([0.7, 0], place * rate + t));
    plane.polygon([[0, 0], ...between], { color: GOLD, opacity: 0.5 });
    plane.arrow([0, 0], q, { color: BLUE, label: "query" });
    plane.arrow([0, 0], k, { color: ORANGE, label: "key" });

    const at = (t) => [t, dot(turn(QUERY, t * rate), KEY)];
    wave.axes();
    wave.line(linspace(0, 12, 145).map(at), { color: LIGHT });
    range(13).forEach((t) => wave.dot(at(t), { color: GREY, r: 2.5 }));
    wave.dot([gap, score], { color: PURPLE, r: 6 });
    return { "query at": place + gap, "key at": place, score };
  },
});
