const ones = [1, 1, 1], { x, y } = data;
const combine = (b, m) => add(scale(b, ones), scale(m, x));

// An orthonormal basis that lays the column space flat: two ways along it, and one up.
const basis = [];
for (const v of [ones, x, y]) {
  const rest = basis.reduce((left, q) => add(left, scale(-dot(q, left), q)), v);
  basis.push(scale(1 / norm(rest), rest));
}

explore({
  panels: [
    { x: [-2.4, 8.4], y: [-2.1, 3.6], equal: true, bare: true, wide: true, title: "an arrow for each column" },
    { x: [-0.5, 2.5], y: [-2.5, 7], wide: true, aspect: 0.4, xlabel: "x", ylabel: "y", title: "a dot for each row" },
  ],
  controls: {
    b: slider("Intercept b", 3, { min: 0, max: 3, step: 0.25, show: format }),
    m: slider("Slope m", -0.75, { min: -1, max: 1.5, step: 0.25, show: format }),
    tilt: slider("Look down by", 55, { min: 0, max: 90, step: 5, show: (angle) => `${angle}°` }),
  },
  draw({ b, m, tilt }, space, plot) {
    const guess = combine(b, m), r = add(y, scale(-1, guess)), angle = (tilt * Math.PI) / 180;
    const seen = (v) => {
      const [along, back, up] = matvec(basis, v);
      return [along, back * Math.sin(angle) + up * Math.cos(angle)];
    };
    const [near, far] = [-1.9, 2.5].map((back) => back * Math.sin(angle));
    space.rect([-2.2, near - 0.03], [8.2, far + 0.03], { color: BLUE, opacity: 0.13 });
    space.text([8.1, near], "column space", { color: BLUE, anchor: "end", dy: tilt < 15 ? 14 : -10 });
    space.line([seen(guess), seen(y)], { color: ORANGE, width: 2.5 });
    space.arrow([0, 0], seen(y), { color: INK });
    space.arrow([0, 0], seen(guess), { color: GREEN });
    for (const column of [ones, x]) space.arrow([0, 0], seen(column), { color: BLUE });
    for (const [v, name, color, dx, dy] of [[ones, "1", BLUE, 9, -3], [x, "x", BLUE, -6, -12], [y, "y", INK, 0, -12], [guess, "Xβ", GREEN, 14, 10]]) {
      space.text(seen(v), name, { color, size: 15, dx, dy });
    }

    x.forEach((t, i) => plot.line([[t, y[i]], [t, guess[i]]], { color: ORANGE }));
    plot.line(plot.x.map((t) => [t, b + m * t]), { color: GREEN, width: 2.5 });
    x.forEach((t, i) => plot.dot([t, y[i]], { color: INK, r: 4 }));
    return { "residual r": r, "1 · r": dot(ones, r), "x · r": dot(x, r), loss: dot(r, r) };
  },
});
