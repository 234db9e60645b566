// Each row is an equation: two coefficients, then the right-hand side.
const SYSTEMS = {
  first: [[1, 1, 5], [3, -1, 3]],
  second: [[1, 2, 3], [2, 4, 6]],
  third: [[1, 2, 3], [2, 4, 2]],
};

const term = (c, name) => `${Math.abs(c) === 1 ? "" : Math.abs(c)}${name}`;
const equation = ([p, q, r]) => `${term(p, "x₁")} ${q < 0 ? "−" : "+"} ${term(q, "x₂")} = ${r}`;

explore({
  panels: [
    { x: [-2, 6], y: [-2, 6], equal: true, title: "row picture: the point x" },
    { x: [-2, 8], y: [-2, 8], equal: true, title: "column picture: the route to Ax" },
  ],
  controls: {
    x: handle("The point x", [1, 2], { color: INK, step: 0.5 }),
    system: choice("System", "first", Object.keys(SYSTEMS)),
  },
  draw({ x, system }, left, right) {
    const rows = SYSTEMS[system], [first, second, b] = transpose(rows);
    left.axes();
    rows.forEach(([p, q, r], i) => {
      const color = [PURPLE, GREEN][i];
      left.line(left.x.map((t) => [t, (r - p * t) / q]), { color, width: 2.5, dash: i === 1 });
      left.text([5.9, 5.5 - 0.6 * i], equation(rows[i]), { color, anchor: "end" });
    });
    left.dot(x, { color: INK });

    const corner = scale(x[0], first), end = add(corner, scale(x[1], second));
    right.axes();
    right.line([[b[0], -2], [b[0], 8]], { color: PURPLE, width: 1, opacity: 0.5 });
    right.line([[-2, b[1]], [8, b[1]]], { color: GREEN, width: 1, opacity: 0.5, dash: true });
    right.arrow([0, 0], corner, { color: BLUE });
    right.arrow(corner, end, { color: ORANGE });
    right.text([7.8, -0.7], `${format(x[0])} × ${format(first)}`, { color: BLUE, anchor: "end" });
    right.text([7.8, -1.5], `${format(x[1])} × ${format(second)}`, { color: ORANGE, anchor: "end" });
    if ([...corner, ...end].some((value) => value < -2 || value > 8)) {
      right.text([7.8, 0.6], "the route leaves the frame", { color: GREY, anchor: "end" });
    }
    right.dot(b, { color: INK, r: 7, hollow: true });
    right.text(b, "b", { size: 15, dx: 13, dy: -13 });
    return { x, Ax: end, b, "equations that hold": end.filter((value, i) => value === b[i]).length };
  },
});
