// Each solver takes the columns [ones, x, y] and `r`, which rounds one result.
const roundedDot = (u, v, r) => u.reduce((total, a, i) => r(total + r(a * v[i])), 0);

function substitute(r11, r12, r22, c1, c2, r) {
  const slope = r(c2 / r22);
  return [r(r(c1 - r(r12 * slope)) / r11), slope];
}

function byCholesky([ones, x, y], r) {
  const r11 = r(Math.sqrt(roundedDot(ones, ones, r)));
  const r12 = r(roundedDot(ones, x, r) / r11);
  const pivot = r(roundedDot(x, x, r) - r(r12 * r12));
  if (pivot <= 0) return null;
  const r22 = r(Math.sqrt(pivot));
  const z1 = r(roundedDot(ones, y, r) / r11);
  return substitute(r11, r12, r22, z1, r(r(roundedDot(x, y, r) - r(r12 * z1)) / r22), r);
}

function byHouseholder(columns, r) {
  for (const j of [0, 1]) {
    const v = columns[j].map((a, i) => (i < j ? 0 : a));
    const size = r(Math.sqrt(roundedDot(v, v, r)));
    if (size === 0) return null;
    v[j] = r(v[j] + (v[j] < 0 ? -size : size));
    columns = columns.map((column) => {
      const amount = r(r(2 * roundedDot(v, column, r)) / roundedDot(v, v, r));
      return column.map((a, i) => r(a - r(amount * v[i])));
    });
  }
  const [ones, x, y] = columns;
  return substitute(ones[0], x[0], x[1], y[0], y[1], r);
}

const FEWEST = 3, MOST = 13;
const methods = [["Cholesky", byCholesky, ORANGE], ["Householder", byHouseholder, BLUE]];
const centred = data.x.map((a) => a - mean(data.x));
const trueSlope = dot(centred, data.y) / dot(centred, centred);
const correct = (fit) => (fit ? Math.min(MOST, Math.max(0, -Math.log10(Math.abs(fit[1] / trueSlope - 1)))) : 0);

explore({
  panels: [
    { x: [-3.5, 3.5], y: [-1, 9], xlabel: "x, less the shift", ylabel: "y" },
    { x: [FEWEST - 0.5, MOST + 0.5], y: [-0.5, 13.5], xlabel: "digits kept", ylabel: "correct digits in the slope" },
  ],
  controls: {
    kept: slider("Digits kept", 5, { min: FEWEST, max: MOST }),
    power: slider("Shift", 3, { min: 0, max: 5, show: (k) => (+`1e${k}`).toLocaleString("en-GB") }),
  },
  draw({ kept, power }, left, right) {
    const shift = +`1e${power}`;
    const columns = [data.x.map(() => 1), data.x.map((a) => a + shift), data.y];
    const solve = (method, digits) => {
      const r = (a) => +a.toPrecision(digits);
      return method(columns.map((column) => column.map(r)), r);
    };
    const readouts = { "true slope": trueSlope };
    right.line([[kept, -1], [kept, 14]], { color: LIGHT, width: 6 });
    methods.forEach(([name, method, color], k) => {
      const fit = solve(method, kept);
      if (fit) left.line([-4, 4].map((a) => [a, fit[0] + fit[1] * (a + shift)]), { color, dash: k === 1 });
      left.text([-3.3, 8.4 - 0.8 * k], fit ? name : `${name} gives up`, { color, anchor: "start" });
      right.line(linspace(FEWEST, MOST, MOST - FEWEST + 1).map((d) => [d, correct(solve(method, d))]), { color, dash: k === 1 });
      right.dot([kept, correct(fit)], { color, r: 5 });
      readouts[`${name}'s slope`] = fit ? fit[1] : "none";
      readouts[`${name}'s correct digits`] = Math.floor(correct(fit));
    });
    data.x.forEach((a, i) => left.dot([a, data.y[i]], { color: INK }));
    return readouts;
  },
});
