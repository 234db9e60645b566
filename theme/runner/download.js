// The reader's work as one Python script. docs/in-page-exercises.md gives the format.

import { answers, places, shelves } from "./answers.js";

// Answers are strings, so that one with a syntax error, or one whose exercise has left
// the book, does not keep the others from running.
const HEADER = `"""My answers to Linear Algebra for Machine Learning.

Run this file where matrixbook is installed to check them all again,
or choose it with "Load my answers" on the book's site to carry on there.
"""

from matrixbook.live.answers import Answers

answers = Answers(seconds=30)  # how long one answer may run
run, keep = answers.add, answers.keep
`;
export const FOOTER = "raise SystemExit(answers.mark())\n";

// A JSON string is a Python string too.
const quote = JSON.stringify;

function block(code) {
  if (!/'''|[\0\r]/.test(code)) return `r'''\n${code}\n'''`;
  const lines = code.split("\n").map((line) => `    ${quote(line + "\n")}\n`);
  return `(\n${lines.join("")})`;
}

/** `boxes` are those of this page, which may hold work that could not be stored. */
export function download(boxes) {
  const work = [];
  const unread = [];
  for (const shelf of shelves)
    for (const id of shelf.ids()) {
      const { record, raw } = shelf.read(id);
      const box = boxes.find((box) => box.shelf === shelf && box.id === id);
      if (!record && shelf === places) continue;
      if (!record) unread.push(`# Stored for ${quote(id)}, but not readable:\n# ${quote(raw)}\n`);
      else if (!box?.unsaved) work.push({ shelf, id, record, title: box?.title ?? record.title });
    }
  for (const { shelf, id, record, title, unsaved } of boxes)
    if (unsaved && record) work.push({ shelf, id, record, title });

  const runs = work
    .filter(({ shelf, record }) => shelf === answers && record.code !== record.stub)
    .map(({ id, title, record }) => [`${title ?? "Exercise"} (${id})`, record.code])
    .sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }))
    .map(([name, code]) => `run(${quote(name)}, ${block(code)})\n`);
  const kept = work.map(({ shelf, id, record }) => {
    const fields = [shelf.kind, id, quote({ ...record, version: 1 })];
    return `keep(${fields.map((field) => quote(field)).join(", ")})\n`;
  });
  const rest = `# For the site: what is solved, drills, the review, edited cells, other versions, your place.\n${kept.join("")}`;
  const text = [HEADER, ...runs, rest, ...unread, FOOTER].join("\n\n");
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "text/x-python" }));
  link.download = "matrixbook_answers.py";
  link.click();
}
