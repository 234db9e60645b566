// All that a page loads unasked: the buttons, and the reader's progress.

import { answers, cells, isKept, shelves } from "./answers.js";
import { Box, setText } from "./box.js";
import { download } from "./download.js";
import { Drill } from "./drill.js";
import { unsaved } from "./history.js";
import { moveEdits } from "./moved.js";
import { Notebook } from "./notebook.js";
import { showOlderEdits } from "./older.js";
import { chapterOf, notePlace, showProgress } from "./progress.js";
import { setUpQuestion } from "./question.js";
import { setUpTrainer } from "./trainer.js";
import { upload } from "./upload.js";

const all = (selector) => [...document.querySelectorAll(selector)];
const summary = document.querySelector(".runner-summary");
const notebook = new Notebook();
const WORDS = {
  exercise: { open: "Solve it here", resume: "Edit your answer", reset: "Reset", undo: "Undo reset" },
  cell: {
    open: "Edit and run",
    resume: "Edit your version",
    reset: "Restore the book’s version",
    undo: "Back to your version",
  },
};

notebook.entries = all(".runner:not(.trainer, .review), .runner-imports").map((root, index) => {
  const { id, title, exercise, imports } = root.dataset;
  root.id = `runner-${index}`;
  if (imports) return { root, imports };
  const stub = root.previousElementSibling.querySelector("pre").textContent.trimEnd();
  const shared = { title, stub, notebook, onChange };
  if (!exercise) return new Box(root, { ...shared, shelf: cells, id, words: WORDS.cell });
  return new Box(root, {
    ...{ ...shared, shelf: answers, id: exercise, words: WORDS.exercise },
    exercise: { exercise, function: root.dataset.function },
  });
});
const exercises = notebook.entries.filter(({ shelf }) => shelf === answers);
const liveCells = notebook.entries.filter(({ shelf }) => shelf === cells);

const boxes = [...exercises, ...liveCells, ...all(".drill").map((root) => new Drill(root, onChange))];
const hasUnsaved = () => unsaved.size > 0 || boxes.some((box) => box.unsaved && box.record);
/** Each redraws something from the record of attempts. */
export const showers = all(".question").map((root) => setUpQuestion(root));
const BLOCKED = "This browser blocks storage, so your work lasts only until you leave the page.";
const STORAGE = {
  true: "Your work stays in this browser, which has agreed to keep it unless you clear this site’s data.",
  false:
    "Your work is saved in this browser, which has not promised to keep it. It may be deleted " +
    "when space is short, or if you stay away (in Safari, after as little as a week).",
};

function setUpSummary() {
  const invitation = "You can solve the coding exercises in this page, with nothing to install.";
  summary.innerHTML = `
    <p><strong class="runner-count" role="status"></strong> ${exercises.length ? invitation : ""}
    <span class="runner-kept"></span>
    Download it to keep a copy, or to load it in another.</p>
    <button type="button" class="runner-download">Download my answers</button>
    <button type="button" class="runner-upload">Load my answers</button>
    <input type="file" hidden>
    <p class="runner-report" role="status"></p>`;
  const chooser = summary.querySelector("input");
  summary.querySelector(".runner-download").onclick = () => download([...boxes, ...unsaved.values()]);
  summary.querySelector(".runner-upload").onclick = () => chooser.click();
  chooser.onchange = async () => {
    const report = await upload(chooser.files[0]);
    chooser.value = "";
    restore();
    summary.querySelector(".runner-report").textContent = report;
  };
}

function onChange() {
  showProgress();
  if (!summary) return;
  const solved = exercises.filter(({ answer }) => answer.solved).length;
  const count = exercises.length ? `${solved} of ${exercises.length} solved.` : "";
  setText(summary.querySelector(".runner-count"), count);
  const stored = shelves.some((shelf) => shelf.ids().length);
  summary.querySelector(".runner-download").disabled = !stored && !hasUnsaved();
  const { problem } = answers.read("");
  isKept().then((kept) => setText(summary.querySelector(".runner-kept"), problem ? BLOCKED : STORAGE[kept]));
}

function onAnswer() {
  for (const show of showers) show();
  onChange();
}

function restore() {
  moveEdits();
  for (const box of boxes) box.restore();
  showOlderEdits(chapterOf(location), liveCells);
  onAnswer();
}

if (summary) setUpSummary();
for (const root of all(".trainer")) setUpTrainer(root);
// Another tab may write at any time, also while this one sleeps and hears nothing.
for (const event of ["storage", "pageshow", "focus"]) addEventListener(event, restore);
for (const event of ["route", "answered"]) addEventListener(event, onAnswer);
addEventListener("beforeunload", (event) => {
  if (hasUnsaved()) event.preventDefault();
});
notePlace();
restore();
