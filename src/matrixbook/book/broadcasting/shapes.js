const ADVICE = "Type up to four whole numbers below 10000, with commas between.";
const MOST_TILES = 8;

// Returns null for text that is no shape. Empty text is the shape of a scalar.
function parseShape(text) {
  const words = text.split(/[ ,()[\]x×]+/).filter(Boolean);
  return words.length <= 4 && words.every((word) => /^[0-9]{1,4}$/.test(word)) ? words.map(Number) : null;
}

const written = (shape) => `(${shape.join(", ")}${shape.length === 1 ? "," : ""})`;
const padded = (shape, axes) => [...Array(axes).fill(1), ...shape].slice(shape.length);

function drawTiles(plot, left, own, full, color) {
  const [rows, columns] = padded(full, 2), [ownRows, ownColumns] = padded(own, 2);
  const side = Math.min(2.2, 10 / Math.max(columns, 1), 9.5 / Math.max(rows, 1));
  for (const i of range(rows)) {
    for (const j of range(columns)) {
      const x = left + 5 + side * (j - columns / 2), y = 5.5 + side * (rows / 2 - i);
      plot.rect([x, y], [x + 0.9 * side, y - 0.9 * side], { color, opacity: i < ownRows && j < ownColumns ? 0.7 : 0.15 });
    }
  }
}

explore({
  panels: [{ x: [0, 42], y: [0, 25], equal: true, wide: true, bare: true }],
  controls: { first: field("First shape", "4, 3"), second: field("Second shape", "3") },
  draw({ first, second }, plot) {
    const shapes = [first, second].map(parseShape);
    if (shapes.includes(null)) {
      plot.text([21, 13], `The ${shapes[0] ? "second" : "first"} box does not hold a shape yet.`, { color: GREY });
      return { result: ADVICE };
    }
    const axes = Math.max(...shapes.map((shape) => shape.length));
    const [a, b] = shapes.map((shape) => padded(shape, axes));
    const result = a.map((length, k) => (length === 1 ? b[k] : b[k] === 1 || b[k] === length ? length : null));
    const clash = result.lastIndexOf(null);

    const lines = [["first", a, BLUE, shapes[0].length], ["second", b, ORANGE, shapes[1].length], ["result", result, GREEN, axes]];
    const start = 24.5 - 3.9 * Math.max(axes, 1);
    lines.forEach(([name, lengths, color, given], line) => {
      const y = 22.8 - 3.6 * line;
      plot.text([start - 0.8, y], name, { color, anchor: "end" });
      if (!axes) plot.text([start + 3.6, y], "a scalar", { color: GREY });
      lengths.forEach((length, k) => {
        const x = start + 7.8 * k, stretched = length === 1 && result[k] !== 1;
        const box = [[x, y - 1.5], [x + 7.3, y - 1.5], [x + 7.3, y + 1.5], [x, y + 1.5]];
        plot.polygon(box, { color: length === null ? GREY : color, opacity: stretched ? 0.1 : 0.35 });
        if (k < axes - given) plot.line([...box, box[0]], { color, width: 1, dash: true });
        plot.text([x + 3.65, y], length === null ? "clash" : stretched ? `1 → ${result[k]}` : `${length}`);
      });
    });

    if (clash >= 0) {
      plot.text([21, 7], `${a[clash]} and ${b[clash]} are not equal, and neither is 1.`);
      return { result: "these shapes do not broadcast" };
    }
    const face = result.slice(-2);
    if (face.some((length) => length > MOST_TILES)) {
      plot.text([21, 7], `Tiles are drawn for lengths up to ${MOST_TILES}.`, { color: GREY });
    } else {
      lines.forEach(([, lengths, color], k) => drawTiles(plot, 1 + 15 * k, lengths.slice(-2), face, color));
      plot.text([13.5, 5.5], "+", { size: 18 });
      plot.text([28.5, 5.5], "=", { size: 18 });
      plot.text([21, 12], axes > 2 ? "The last two axes. Pale tiles are repeats." : "Pale tiles are repeats.", { color: GREY, size: 12 });
    }
    return { result: written(result), entries: `${result.reduce((total, length) => total * BigInt(length), 1n)}` };
  },
});
