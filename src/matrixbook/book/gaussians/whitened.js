const { L } = data;
const whiten = ([a, b]) => [a / L[0][0], (b - (L[1][0] * a) / L[0][0]) / L[1][1]];
const circle = (radius) => linspace(0, 2 * Math.PI, 81).map((t) => [radius * Math.cos(t), radius * Math.sin(t)]);
const square = { x: [-6.5, 6.5], y: [-6.5, 6.5], equal: true };

explore({
  panels: [{ ...square, title: "as measured, x" }, { ...square, title: "whitened, z" }],
  controls: { x: handle("The point", [-2, 2], { color: ORANGE, step: 0.25 }) },
  draw({ x }, measured, white) {
    for (const [plot, M, point] of [[measured, L, x], [white, [[1, 0], [0, 1]], whiten(x)]]) {
      plot.axes();
      for (const z of data.z) plot.dot(matvec(M, z), { color: BLUE, r: 2, opacity: 0.35 });
      for (const radius of [1, 2, 3]) plot.line(circle(radius).map((z) => matvec(M, z)), { color: GREY, width: 1 });
      plot.arrow([0, 0], point, { color: ORANGE });
    }
    return { z: whiten(x), "ordinary distance": norm(x), "Mahalanobis distance": norm(whiten(x)) };
  },
});
