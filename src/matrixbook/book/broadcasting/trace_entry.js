const TABLE = [[1, 2, 3], [4, 5, 6]], ROW = [[10, 20, 30]], COLUMN = [[100], [200]];
const CASES = {
  "table + row": [TABLE, ROW],
  "table + column": [TABLE, COLUMN],
  "column + row": [COLUMN, ROW],
};

// An axis of length 1 is read at position 0, whatever position is asked for.
const source = (array, i, j) => [array.length === 1 ? 0 : i, array[0].length === 1 ? 0 : j];

function entry(array, i, j) {
  const [row, column] = source(array, i, j);
  return array[row][column];
}

function drawArray(plot, left, array, [row, column], color, name) {
  plot.text([left + 1.5, 2.45], name, { color });
  for (const i of range(2)) {
    for (const j of range(3)) {
      const x = left + j, y = 2 - i, stored = i < array.length && j < array[0].length;
      const box = [[x, y], [x + 0.92, y], [x + 0.92, y - 0.92], [x, y - 0.92]];
      plot.polygon(box, { color, opacity: stored ? 0.35 : 0.07 });
      if (i === row && j === column) plot.line([...box, box[0], box[1]], { width: 2.5 });
      plot.text([x + 0.46, y - 0.46], `${entry(array, i, j)}`, { color: stored ? INK : GREY });
    }
  }
}

explore({
  panels: [{ x: [-0.2, 11.1], y: [-0.2, 2.9], equal: true, wide: true, bare: true }],
  controls: {
    sum: choice("Sum", "table + row", Object.keys(CASES)),
    i: slider("Row i", 1, { min: 0, max: 1 }),
    j: slider("Column j", 2, { min: 0, max: 2 }),
  },
  draw({ sum, i, j }, plot) {
    const [a, b] = CASES[sum], names = sum.split(" + ");
    const result = range(2).map((r) => range(3).map((c) => entry(a, r, c) + entry(b, r, c)));
    drawArray(plot, 0, a, source(a, i, j), BLUE, names[0]);
    drawArray(plot, 4, b, source(b, i, j), ORANGE, names[1]);
    drawArray(plot, 8, result, [i, j], GREEN, "result");
    plot.text([3.46, 1.04], "+", { size: 18 });
    plot.text([7.46, 1.04], "=", { size: 18 });
    const read = (array, name) => `${name}[${array === ROW ? j : source(array, i, j).join(", ")}]`;
    return { [`result[${i}, ${j}] is`]: `${read(a, names[0])} + ${read(b, names[1])}`, "which is": result[i][j] };
  },
});
