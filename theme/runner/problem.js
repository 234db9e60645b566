// The boxes of a drill's problem, and the verdict on what is typed in them.

import { element, setText } from "./box.js";
import { note } from "./history.js";
import * as python from "./python.js";

const TEMPLATE = `
  <div class="drill-boxes"></div>
  <div class="runner-bar"><button type="submit" class="runner-main">Check</button></div>
  <div class="drill-verdict" role="status"></div>
  <div class="runner-notice" role="status"></div>`;

const BOX = `
  <label><small class="unseen">Your answer for </small><span></span>
    <textarea rows="1" autocomplete="off" autocapitalize="off" spellcheck="false"></textarea>
  </label>
  <p class="drill-hint"></p>
  <div class="drill-mark" role="status"></div>`;

/** The HTML comes from the book's own Python, which quotes no more than typed words. */
export function typeset(element, html) {
  MathJax.typesetClear?.([element]);
  element.innerHTML = html;
  const { startup } = MathJax;
  if (startup?.promise && html.includes('class="math"'))
    startup.promise = startup.promise.then(() => MathJax.typesetPromise([element]));
}

export class Problem {
  /** `root` is as theme/drills.py makes it. `more` is added to each attempt's record. */
  constructor(root, more = {}) {
    Object.assign(this, { root, more, id: root.dataset.drill });
    const list = this.part("parts");
    const parts = [...list.children].map(({ innerHTML, dataset }) => ({ label: innerHTML, ...dataset }));
    const form = (this.form = document.createElement("form"));
    form.innerHTML = TEMPLATE;
    list.replaceWith(form);
    this.makeBoxes(+root.dataset.seed, parts);

    form.onsubmit = (event) => (event.preventDefault(), this.check());
    form.oninput = (event) => {
      python.start(); // It loads while the reader types.
      this.clear(event.target.closest(".drill-box"));
    };
    form.onkeydown = (event) => {
      const { key, target, shiftKey, ctrlKey, metaKey, isComposing } = event;
      if (key !== "Enter" || shiftKey || isComposing || !target.matches("textarea")) return;
      // Among rows, Enter starts the next, and checks only on a line that is still empty.
      const line = target.value.slice(0, target.selectionStart).split("\n").at(-1);
      if (ctrlKey || metaKey || !target.dataset.rows || !line.trim()) form.onsubmit(event);
    };
    this.part("solution").firstElementChild.onclick = () => this.note(false);
  }

  part(name) {
    return this.root.querySelector(`.drill-${name}`);
  }

  get fields() {
    return [...this.root.querySelectorAll("textarea")];
  }

  get texts() {
    return this.fields.map(({ value }) => value);
  }

  note(right) {
    note(this.id, { right, seed: this.seed, ...this.more });
  }

  makeBoxes(seed, parts) {
    this.root.dataset.seed = this.seed = seed;
    const boxes = parts.map(({ label, hint, form }, index) => {
      const box = Object.assign(element("div", "drill-box"), { innerHTML: BOX });
      const [field, help] = box.querySelectorAll("textarea, .drill-hint");
      const rows = form === "matrix" || form === "vectors";
      box.querySelector("span").innerHTML = label;
      help.id = `drill-hint-${this.id}-${index}`;
      help.innerHTML = `Type ${hint}.${rows ? " Enter starts a new line; Enter twice checks." : ""}`;
      help.hidden = hint === parts[index - 1]?.hint;
      field.setAttribute("aria-describedby", help.id);
      if (rows) Object.assign(field, { rows: 3 }).dataset.rows = true;
      return box;
    });
    this.part("boxes").replaceChildren(...boxes);
  }

  show(seed, sheet) {
    this.part("solution").open = false;
    typeset(this.part("solution").lastElementChild, sheet.solution);
    typeset(this.part("question"), sheet.question);
    this.makeBoxes(seed, sheet.parts);
    for (const label of this.root.querySelectorAll("label > span")) typeset(label, label.innerHTML);
    this.say("idle", "");
  }

  async ask(request) {
    const job = (this.job = {});
    this.clear(this.root);
    const reply = await python.run({ drill: this.id, ...request }, ({ text }) => this.say("working", text));
    if (job !== this.job) return null;
    if (reply.status !== "interrupted") return reply;
    this.say(reply.status, reply.message);
    return null;
  }

  /** Resolves to whether the answer is right. One that cannot be read is no miss. */
  async check(afterRight = "") {
    const { seed, texts } = this;
    const reply = await this.ask({ seed, texts });
    if (!reply) return;
    if (JSON.stringify(texts) !== JSON.stringify(this.texts))
      return this.say("interrupted", "The answer changed meanwhile. Press Check again.");
    const passed = reply.status === "passed";
    this.root.querySelectorAll(".drill-box").forEach((box, index) => {
      const { status, message } = reply.parts[index];
      const praise = status === "right" && !passed ? "<p>Right.</p>" : "";
      box.dataset.mark = status;
      typeset(box.querySelector(".drill-mark"), message || praise);
    });
    this.root.dataset.status = reply.status;
    typeset(this.part("verdict"), reply.message + (passed ? afterRight : ""));
    if (passed || reply.status === "failed") this.note(passed);
    return passed;
  }

  say(status, text) {
    this.root.dataset.status = status;
    setText(this.part("verdict"), text);
  }

  clear(scope) {
    this.say("idle", "");
    for (const mark of scope.querySelectorAll(".drill-mark")) {
      mark.replaceChildren();
      delete mark.parentElement.dataset.mark;
    }
  }
}
