// A piece of code that the reader can edit and run: an exercise or a cell.

import { assets } from "./assets.js";
import * as python from "./python.js";

const TEMPLATE = `
  <pre class="runner-code"></pre>
  <div class="runner-editor"></div>
  <div class="runner-bar">
    <button type="button" class="runner-open"></button>
    <button type="button" class="runner-run runner-main">Run</button>
    <button type="button" class="runner-stop">Stop</button>
    <button type="button" class="runner-reset"></button>
    <button type="button" class="runner-earlier"></button>
    <span class="runner-solved">Solved</span>
    <span class="runner-keys">Shift+Enter runs. Esc, then Tab, leaves the editor.</span>
  </div>
  <div class="runner-notice" role="status"></div>
  <pre class="runner-output" tabindex="0" role="group" aria-label="Printed output"></pre>
  <div role="status">
    <div class="runner-verdict"></div>
    <pre class="runner-error"></pre>
    <div class="runner-failed"></div>
  </div>
  <progress class="runner-progress" aria-label="Progress" hidden></progress>`;

const CHANGED =
  "The starting code of this exercise has changed since you began it. " +
  "Reset shows the new code, and can be undone.";

let editorScript;

// A script element, because a browser remembers a failed import() until the next reload.
function loadEditor() {
  editorScript ??= new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.src = assets["editor.js"].url;
    script.onload = () => resolve(window.matrixbookEditor);
    script.onerror = () => {
      editorScript = null;
      reject(new Error("The editor could not be loaded. Check your connection and try again."));
    };
    document.head.append(script);
  });
  return editorScript;
}

// Rewriting a live region with the same words would have them read out again.
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

/** A line that names and links an earlier cell, and says why it did not finish. */
function failure({ entry, why }) {
  const link = element("a", "", entry.title ?? "a cell that draws");
  link.href = `#${entry.root.id}`;
  const line = element("div", "runner-notice");
  line.append("Further up, ", link, ` did not finish. ${why}`);
  return line;
}

export class Box {
  /**
   * `root` is the element that theme/runner.py put after the book's code, `stub`.
   * `words` label the buttons, and `exercise` holds an exercise's id and its function's name.
   */
  constructor(root, { shelf, id, title, stub, words, exercise, notebook, onChange }) {
    Object.assign(this, { root, shelf, id, title, stub, words, exercise, notebook, onChange });
    this.answer = this.blank();
    this.earlier = [];

    root.innerHTML = TEMPLATE;
    this.part("keys").id = `runner-keys-${id}`;
    this.part("open").onclick = () => this.open();
    this.part("run").onclick = () => this.run();
    this.part("stop").onclick = () => {
      python.stop();
      this.part("run").focus();
    };
    this.part("reset").onclick = () => this.reset();
    this.part("earlier").onclick = () => this.goBack();
    this.restore();
  }

  part(name) {
    return this.root.querySelector(`.runner-${name}`);
  }

  blank() {
    return { code: this.stub, stub: this.stub, solved: false };
  }

  get begun() {
    return this.answer.code !== this.stub;
  }

  get record() {
    if (!this.begun && !this.earlier.length) return null;
    return { ...this.answer, title: this.title, earlier: this.earlier };
  }

  /** Take up what is stored, if this tab has not seen it yet. */
  restore() {
    const { record, raw, problem } = this.shelf.read(this.id);
    if (problem) this.problem = problem;
    // Work that could not be saved exists only here, so nothing may replace it.
    else if (raw !== this.seen && !this.unsaved) {
      this.seen = raw;
      this.problem = null;
      const { code, stub = this.stub, solved, earlier = [] } = record ?? this.blank();
      this.answer = { code, stub, solved: solved === true };
      this.earlier = earlier;
      this.editor?.replace(code);
      this.clear();
    }
    this.render();
  }

  save(answer) {
    this.answer = answer;
    this.problem = this.shelf.write(this.id, this.record);
    this.unsaved = Boolean(this.problem);
    this.seen = this.shelf.read(this.id).raw;
    this.render();
    this.onChange();
  }

  async open() {
    this.say("working", "Loading the editor…");
    let module;
    try {
      module = await loadEditor();
    } catch (error) {
      return this.say("interrupted", error.message);
    }
    this.clear();
    this.editor ??= module.create({
      parent: this.part("editor"),
      code: this.answer.code,
      label: `Your code for ${this.title}`,
      describedBy: this.part("keys").id,
      onChange: (code) => this.edit(code),
      onRun: () => this.run(),
    });
    this.render();
    this.editor.focus();
    python.start(); // It loads while the reader types.
  }

  edit(code) {
    // A complaint is worth keeping in view while it is mended; a pass is no longer true.
    if (this.answer.solved) this.clear();
    this.save({ ...this.answer, code, solved: false });
  }

  reset() {
    const others = this.earlier.filter(({ code }) => code !== this.answer.code);
    this.earlier = [this.answer, ...others];
    this.show(this.blank());
    this.part("earlier").focus();
  }

  /** The code in the editor joins the end of the queue, so repeating this loses none. */
  goBack() {
    const [{ code, stub = this.stub, solved }, ...rest] = this.earlier;
    this.earlier = this.begun ? [...rest, this.answer] : rest;
    this.show({ code, stub, solved: solved === true });
    if (!this.earlier.length) this.part("run").focus();
  }

  show(answer) {
    if (this.job) python.stop();
    this.job = null;
    this.editor?.replace(answer.code);
    this.clear();
    this.save(answer);
  }

  async run() {
    const { code } = this.answer;
    const bar = this.part("progress");
    const job = (this.job = {});
    this.clear();
    this.render();
    const { status, message, error, failed = [] } = await this.notebook.run(
      this,
      ({ text, fraction, loading, afresh }) => {
        if (afresh) this.part("output").replaceChildren();
        this.say("working", text);
        bar.hidden = !loading;
        if (fraction === undefined) bar.removeAttribute("value");
        else bar.value = fraction;
      },
      (text) => this.part("output").append(text),
    );
    if (job !== this.job) return; // A later run has replaced this one.
    this.job = null;
    bar.hidden = true;
    this.part("failed").replaceChildren(...failed.map(failure));
    if (document.activeElement === this.part("stop")) this.part("run").focus();
    if (status === "interrupted") this.say(status, message);
    else if (code !== this.answer.code)
      this.say("interrupted", "The code changed while it ran. Press Run again.");
    else {
      const silent = status === "ran" && !this.part("output").textContent;
      this.say(status, silent ? "Done. This cell prints nothing." : message, error);
      const solved = status === "passed";
      // The new code's check has passed, so there is no change left to point out.
      this.save({ code, solved, stub: solved ? this.stub : this.answer.stub });
    }
    this.render();
  }

  say(status, message, error = "") {
    this.root.dataset.status = status;
    setText(this.part("verdict"), message);
    setText(this.part("error"), error);
  }

  clear() {
    this.say("idle", "");
    for (const name of ["output", "failed"]) this.part(name).replaceChildren();
    this.part("progress").hidden = true;
  }

  render() {
    const { code, stub, solved } = this.answer;
    const open = Boolean(this.editor);
    this.root.classList.toggle("runner-editing", open);
    this.root.classList.toggle("runner-begun", this.begun);
    this.part("code").textContent = open || this.begun ? code : "";
    this.part("open").hidden = open;
    setText(this.part("open"), this.begun ? this.words.resume : this.words.open);
    for (const name of ["run", "stop", "keys"]) this.part(name).hidden = !open;
    this.part("stop").disabled = !this.job;
    this.part("reset").hidden = !open && !this.begun;
    this.part("reset").disabled = !this.begun;
    setText(this.part("reset"), this.words.reset);
    this.part("earlier").hidden = !this.earlier.length;
    setText(this.part("earlier"), this.begun ? "Your other version" : this.words.undo);
    this.part("solved").hidden = !solved;
    const changed = this.begun && stub !== this.stub;
    setText(this.part("notice"), (open && this.problem) || (changed ? CHANGED : ""));
  }
}
