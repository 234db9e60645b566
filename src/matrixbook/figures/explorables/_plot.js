const BLUE = "#0072B2", ORANGE = "#D55E00", GREEN = "#009E73", PURPLE = "#8E5BA6";
const GOLD = "#E69F00", INK = "#22272e", GREY = "#6b7480", LIGHT = "#d9dee4";

const range = (n) => Array.from({ length: n }, (_, i) => i);
const linspace = (a, b, n) => range(n).map((i) => a + ((b - a) * i) / (n - 1));
const sum = (v) => v.reduce((total, x) => total + x, 0);
const mean = (v) => sum(v) / v.length;
const dot = (u, v) => sum(u.map((x, i) => x * v[i]));
const norm = (v) => Math.sqrt(dot(v, v));
const add = (u, v) => u.map((x, i) => x + v[i]);
const scale = (c, v) => v.map((x) => c * x);
const matvec = (A, v) => A.map((row) => dot(row, v));
const transpose = (A) => A[0].map((_, j) => A.map((row) => row[j]));

function make(parent, tag, attributes = {}, text = "") {
  const space = tag === "svg" ? "http://www.w3.org/2000/svg" : parent.namespaceURI;
  const element = parent.appendChild(document.createElementNS(space, tag));
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.textContent = text;
  return element;
}

// Lettering follows its panel's font size, which is 13 unless the panel is small.
const em = (size) => `${size / 13}em`;

function ticks([low, high]) {
  const power = 10 ** Math.floor(Math.log10((high - low) / 6));
  const step = [1, 2, 5, 10].map((k) => k * power).find((s) => (high - low) / s <= 6);
  const first = Math.ceil(low / step - 1e-9);
  const count = Math.floor(high / step + 1e-9) - first + 1;
  return range(count).map((i) => +((first + i) * step).toPrecision(6));
}

// One panel. Its methods take points as [x, y] in the units of the data.
function makePlot(parent, { x, y, title, xlabel, ylabel, equal, bare, wide, aspect = 0.8, xtick = String, ytick = String }) {
  const full = wide ? 420 : 330, left = bare ? 2 : ylabel ? 52 : 32, top = title ? 24 : 8;
  const width = full - left - (bare ? 2 : 12);
  const height = width * (equal ? (y[1] - y[0]) / (x[1] - x[0]) : aspect);
  const bottom = bare ? 2 : xlabel ? 40 : 22;
  const svg = make(parent, "svg", { viewBox: `0 0 ${full} ${top + height + bottom}`, class: wide ? "wide" : "", "font-size": 13, "text-anchor": "middle", fill: INK });
  const px = ([a, b]) => [left + (width * (a - x[0])) / (x[1] - x[0]), top + (height * (y[1] - b)) / (y[1] - y[0])];
  const frame = make(svg, "g", { "aria-hidden": true });
  if (title) make(frame, "text", { x: left + width / 2, y: 15 }, title);
  if (xlabel) make(frame, "text", { x: left + width / 2, y: top + height + 35 }, xlabel);
  if (ylabel) make(frame, "text", { y: "-1em", transform: `translate(26 ${top + height / 2}) rotate(-90)` }, ylabel);
  if (!bare) {
    const small = { fill: GREY, "font-size": em(12) };
    make(frame, "rect", { x: left, y: top, width, height, fill: "none", stroke: LIGHT });
    for (const t of ticks(x)) make(frame, "text", { x: px([t, 0])[0], y: top + height + 16, ...small }, xtick(t));
    for (const t of ticks(y)) make(frame, "text", { x: left - 5, y: px([0, t])[1] + 4, "text-anchor": "end", ...small }, ytick(t));
  }
  // A nested svg clips what is drawn to the frame, and needs no id to do it.
  const clip = make(frame, "svg", { x: left, y: top, width, height, viewBox: `${left} ${top} ${width} ${height}` });
  const layer = make(clip, "g");
  const pen = ({ color = INK, width = 2, dash, opacity = 1 }) => ({ stroke: color, "stroke-width": width, "stroke-dasharray": dash ? "5 4" : "none", "stroke-linejoin": "round", opacity });
  const path = (points) => points.map(px).filter((p) => p.every(Number.isFinite)).join(" ");
  // A point outside the frame leaves a pointer at the edge, on its line from `inside`.
  const markEdge = (point, color, inside = [(x[0] + x[1]) / 2, (y[0] + y[1]) / 2]) => {
    const [a, b] = px(inside), [c, d] = px(point), room = (at, to, low, size) => (to < low - 1 ? (low - at) / (to - at) : to > low + size + 1 ? (low + size - at) / (to - at) : 1);
    const part = Math.min(room(a, c, left, width), room(b, d, top, height));
    if (!(part >= 0 && part < 1)) return;
    const turn = `translate(${a + part * (c - a)} ${b + part * (d - b)}) rotate(${(Math.atan2(d - b, c - a) * 180) / Math.PI})`;
    make(layer, "polygon", { class: "beyond", points: "-1,0 -11,5 -11,-5", transform: turn, fill: "#fff", stroke: color, "stroke-width": 1.5 });
  };
  const plot = {
    svg, x, y, px,
    fromScreen(event) {
      const p = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
      return [x[0] + ((p.x - left) * (x[1] - x[0])) / width, y[1] - ((p.y - top) * (y[1] - y[0])) / height];
    },
    clear: () => layer.replaceChildren(),
    line: (points, style = {}) => make(layer, "polyline", { points: path(points), fill: "none", ...pen(style) }),
    polygon: (points, { color = BLUE, opacity = 0.25 } = {}) => make(layer, "polygon", { points: path(points), fill: color, opacity }),
    rect: ([a, b], [c, d], style) => plot.polygon([[a, b], [c, b], [c, d], [a, d]], style),
    axes() {
      plot.line([[x[0], 0], [x[1], 0]], { color: GREY, width: 0.8 });
      plot.line([[0, y[0]], [0, y[1]]], { color: GREY, width: 0.8 });
    },
    dot(point, { color = BLUE, r = 3.5, opacity = 1, hollow } = {}) {
      const [cx, cy] = px(point);
      if (Number.isFinite(cx + cy)) make(layer, "circle", { cx, cy, r, opacity, fill: hollow ? "none" : color, stroke: hollow ? color : "none", "stroke-width": 1.5 });
      markEdge(point, color);
    },
    text(point, words, { color = INK, size = 13, anchor = "middle", dx = 0, dy = 0 } = {}) {
      const [a, b] = px(point);
      make(layer, "text", { x: a + dx, y: b + dy + size / 3, fill: color, "font-size": em(size), "text-anchor": anchor }, words);
    },
    arrow(from, to, style = {}) {
      const [a, b] = px(from), [c, d] = px(to), length = Math.hypot(c - a, d - b);
      if (!(length > 1)) return;
      const turn = `translate(${a} ${b}) rotate(${(Math.atan2(d - b, c - a) * 180) / Math.PI})`, neck = Math.max(length - 10, 0);
      make(layer, "line", { x2: neck, transform: turn, ...pen({ width: 2.5, ...style }) });
      make(layer, "polygon", { points: `${length},0 ${neck},4.5 ${neck},-4.5`, transform: turn, fill: style.color ?? INK, opacity: style.opacity ?? 1 });
      markEdge(to, style.color ?? INK, from);
      if (style.label) plot.text(to, style.label, { color: style.color, size: 15, dx: (24 * (c - a)) / length, dy: (22 * (d - b)) / length });
    },
    // Fills the panel with a matrix; `colour` turns an entry into [r, g, b].
    image(rows, colour = (v) => [v, v, v]) {
      const canvas = Object.assign(document.createElement("canvas"), { width: rows[0].length, height: rows.length });
      const pixels = new ImageData(canvas.width, canvas.height);
      rows.flat().forEach((v, i) => pixels.data.set([...colour(v), 255], 4 * i));
      canvas.getContext("2d").putImageData(pixels, 0, 0);
      make(layer, "image", { href: canvas.toDataURL(), x: left, y: top, width, height, preserveAspectRatio: "none", style: canvas.width < 80 ? "image-rendering: pixelated" : "" });
    },
  };
  return plot;
}
