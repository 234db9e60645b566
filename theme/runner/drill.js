// A drill in its chapter. theme/drills.py has set its first problem; Python sets the rest.

import { drills, sheets } from "./answers.js";
import { element, setText } from "./box.js";
import { Problem } from "./problem.js";
import * as python from "./python.js";

const SEEN = "<p>You had seen this solution. Try another, to have it counted.</p>";

export class Drill extends Problem {
  constructor(root, onChange) {
    super(root);
    Object.assign(this, { onChange, shelf: drills });
    this.record = { seed: this.seed, texts: [], solved: [], shown: [] };
    const another = Object.assign(element("button", "drill-another"), { type: "button" });
    root.querySelector(".runner-bar").append(another, element("span", "runner-solved"));
    another.onclick = () => this.another();
    this.form.addEventListener("input", () => this.save({ seed: this.seed, texts: this.texts }));
    this.part("solution").ontoggle = ({ target }) => {
      if (target.open) this.save({ shown: [...new Set([...this.record.shown, this.seed])] });
    };
    // A problem that came in a file has to be set again, once the reader reaches it.
    this.watcher = new IntersectionObserver((changes) => {
      if (!changes.at(-1).isIntersecting) return;
      this.watcher.disconnect();
      python.idle(() => this.seed !== this.record.seed && this.set(this.record.seed));
    });
    this.restore();
  }

  restore() {
    const { record } = drills.read(this.id);
    if (record && !this.unsaved) this.record = record;
    if (this.seed !== this.record.seed) {
      const kept = sheets.read(this.id).record;
      if (kept?.seed === this.record.seed) this.show(kept.seed, kept);
      else this.watcher.observe(this.root);
    }
    this.render();
  }

  save(changes) {
    this.record = { ...this.record, ...changes };
    this.problem = drills.write(this.id, this.record);
    this.unsaved = Boolean(this.problem);
    this.render();
    this.onChange();
  }

  async check() {
    const { seed } = this;
    const had = (list) => this.record[list].includes(seed);
    const passed = await super.check(had("shown") && !had("solved") ? SEEN : "");
    if (passed && !had("shown") && !had("solved")) this.save({ solved: [...this.record.solved, seed] });
  }

  async set(seed) {
    const sheet = await this.ask({ seed });
    if (!sheet) return false;
    this.show(seed, sheet);
    this.save(seed === this.record.seed ? {} : { seed, texts: [] });
    sheets.write(this.id, { seed, ...sheet });
    return true;
  }

  /** If the problem in hand could not be set again, this leads back to it. */
  async another() {
    const { seed: last, solved, shown } = this.record;
    const seed = last === this.seed ? Math.max(last, ...solved, ...shown) + 1 : last;
    if (await this.set(seed)) this.fields[0].focus({ preventScroll: true });
  }

  render() {
    const { seed, texts, solved } = this.record;
    if (seed === this.seed)
      this.fields.forEach((field, index) => {
        if (field.value !== (texts[index] ?? "")) field.value = texts[index] ?? "";
      });
    setText(this.part("another"), seed === this.seed ? "Another" : "Back to your last problem");
    const count = this.root.querySelector(".runner-solved");
    count.hidden = !solved.length;
    setText(count, `${solved.length} solved`);
    setText(this.root.querySelector(".runner-notice"), this.problem ?? "");
  }
}
