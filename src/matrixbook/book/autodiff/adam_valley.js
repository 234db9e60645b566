explore({
  panels: [{ x: [-3.2, 3.2], y: [-2.2, 2.2], equal: true, wide: true }],
  controls: {
    steep: slider("Steepness", 16, { min: 1, max: 30 }),
    turn: slider("Turn", 0, { min: 0, max: 45, step: 15, show: (degrees) => `${degrees}°` }),
  },
  draw({ steep, turn }, plot) {
    const c = Math.cos((turn * Math.PI) / 180), s = Math.sin((turn * Math.PI) / 180);
    const along = [c, s], across = [-s, c], mix = (p, q) => add(scale(p, along), scale(q, across));
    const gradient = (w) => mix(dot(w, along), steep * dot(w, across));
    for (const r of [0.75, 1.5, 2.5, 4, 6]) {
      plot.line(linspace(0, 2 * Math.PI, 121).map((t) => mix(r * Math.cos(t), (r * Math.sin(t)) / Math.sqrt(steep))), { color: LIGHT, width: 1.2 });
    }
    const plain = [mix(-2, 0.8)], adam = [plain[0]];
    let m = [0, 0], squares = [0, 0];
    for (let t = 1; t <= 40; t++) {
      plain.push(add(plain.at(-1), scale(-0.1, gradient(plain.at(-1)))));
      const g = gradient(adam.at(-1));
      m = add(scale(0.9, m), scale(0.1, g));
      squares = add(scale(0.999, squares), g.map((x) => 0.001 * x * x));
      adam.push(adam.at(-1).map((w, i) => w - (0.1 * m[i]) / (1 - 0.9 ** t) / (Math.sqrt(squares[i] / (1 - 0.999 ** t)) + 1e-8)));
    }
    for (const [path, color] of [[plain, BLUE], [adam, ORANGE]]) {
      const near = path.filter((w) => norm(w) < 10);
      plot.line(near, { color, width: 1.4 });
      near.forEach((w) => plot.dot(w, { color, r: 2 }));
    }
    plot.dot([0, 0], { color: INK, hollow: true, r: 5 });
    plot.text([3.1, -1.65], "plain descent", { color: BLUE, anchor: "end", size: 14 });
    plot.text([3.1, -1.95], "Adam", { color: ORANGE, anchor: "end", size: 14 });
    return { "distance left, plain": norm(plain.at(-1)), "distance left, Adam": norm(adam.at(-1)) };
  },
});
