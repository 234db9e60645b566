// Power iteration on cI − L, kept perpendicular to the ones. Squaring takes many steps at once.
function fiedler(L) {
  const n = L.length;
  let B = L.map((row, i) => row.map((x, j) => 30 * ((i === j) - 1 / n) - x));
  for (let round = 0; round < 20; round++) {
    const size = norm(B.flat());
    B = B.map((row) => scale(1 / size ** 2, matvec(B, row)));
  }
  return scale(1 / norm(B[0]), B[0]);
}

explore({
  panels: [
    { x: [-0.5, 4.9], y: [-2, 2], equal: true, bare: true },
    { x: [-0.6, 6.6], y: [-0.8, 0.8], xlabel: "node", ylabel: "Fiedler vector" },
  ],
  controls: { weight: slider("Weight of the bridge", 1, { min: 0, max: 10, step: 0.25 }) },
  draw({ weight }, graph, bars) {
    const { places, friends } = data, L = places.map(() => places.map(() => 0));
    for (const [i, j] of friends) {
      const w = i === 3 && j === 4 ? weight : 1;
      (L[i][i] += w), (L[j][j] += w), (L[i][j] -= w), (L[j][i] -= w);
      graph.line([places[i], places[j]], { color: GREY, width: 1.5 * w });
    }
    const v = fiedler(L);
    bars.line([[-1, 0], [7, 0]], { color: GREY, width: 0.8 });
    v.forEach((x, i) => {
      const color = x > 0 ? BLUE : ORANGE;
      graph.dot(places[i], { color, r: 14 });
      graph.text(places[i], `${i}`, { color: "#fff" });
      bars.rect([i - 0.4, 0], [i + 0.4, x], { color, opacity: 1 });
    });
    return { "second eigenvalue": Math.abs(dot(v, matvec(L, v))).toFixed(3), "entry of node 3": v[3] };
  },
});
