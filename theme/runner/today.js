// Today's review, one item at a time.

import { sittings } from "./answers.js";
import { assets } from "./assets.js";
import { element, setText } from "./box.js";
import { attempts, dayOf, unsaved } from "./history.js";
import { Problem, typeset } from "./problem.js";
import * as python from "./python.js";
import { setUpQuestion } from "./question.js";
import { reached } from "./reached.js";
import { isDrill, memory, minutes, MINUTES, plan } from "./schedule.js";

const TEMPLATE = `
  <p class="review-status" role="status" tabindex="-1"></p>
  <div class="review-item"></div>
  <p class="review-after" role="status"></p>
  <div class="runner-bar">
    <button type="button" class="runner-main review-next"></button>
    <button type="button" class="review-skip">Not now</button>
  </div>`;
// A drill as theme/drills.py makes it, but for the title, which would name the method.
const DRILL = `<p class="label">With a pencil</p><div class="drill-question"></div><ul class="drill-parts"></ul>
  <details class="drill-solution"><summary>Show me</summary><div></div></details>`;
const NOTHING =
  "Nothing yet. Answer a question, a drill or an exercise in a chapter, and its review begins here.";

export const inDays = (days) => (days > 1 ? `in ${days} days` : days === 1 ? "tomorrow" : "today");
export const about = (items) => {
  const count = Math.max(1, Math.round(minutes(items)));
  return `about ${count} minute${count > 1 ? "s" : ""}`;
};

/** Rounds beyond the first are asked for, and one that has been begun is finished. */
export function todaysPlan(rounds = 1) {
  const [items, today] = [reached(), dayOf(Date.now())];
  const begun = Math.ceil(minutes(plan(items, today).done) / MINUTES);
  return { today, items, ...plan(items, today, Math.max(rounds, begun)) };
}

const fetched = {};
async function htmlOf({ chapter, id }) {
  if (!fetched[chapter]) {
    const response = await fetch(assets[`review/${chapter}.json`].url);
    if (!response.ok) throw new Error(`error ${response.status}`);
    fetched[chapter] = await response.json();
  }
  return fetched[chapter][id];
}

export function setUpReview(root) {
  root.innerHTML = TEMPLATE;
  const [status, holder, after, next, skip] = ["status", "item", "after", "next", "skip"].map((name) =>
    root.querySelector(`.review-${name}`),
  );
  // The `day`, the `rounds` asked for, the ids `skipped`, and the `id` in hand with
  // how many `tries` it had before and the `texts` typed.
  let sitting = sittings.read("today").record ?? {};
  let current;

  function keep(changes) {
    sitting = { ...sitting, ...changes };
    sittings.write("today", sitting);
  }

  function offer(words, changes = { id: null }) {
    const onclick = () => (keep(changes), advance(), status.focus());
    Object.assign(next, { hidden: !words, textContent: words, onclick });
  }

  async function advance() {
    const today = dayOf(Date.now());
    if (sitting.day !== today) sitting = { day: today, rounds: 1, skipped: [], texts: [] };
    const now = todaysPlan(sitting.rounds);
    const left = now.left.filter(({ id }) => !sitting.skipped.includes(id));
    const item = (current = [...now.done, ...left].find(({ id }) => id === sitting.id) ?? left[0]);
    if (item?.id !== sitting.id) keep({ id: item?.id, tries: item?.attempts.length, texts: [] });
    typeset(holder, "");
    after.replaceChildren();
    skip.hidden = !item;
    offer("");
    if (!item) return finish(now);
    const rest = [...new Set([item, ...left])];
    const total = now.done.length + now.left.length;
    setText(status, `${total - rest.length + 1} of ${total}, with ${about(rest)} to go.`);
    if (rest.some(isDrill)) python.start();
    try {
      item.html = await htmlOf(item);
    } catch (error) {
      if (item !== current) return;
      setText(after, `This could not be loaded (${error.message}). Check your connection.`);
      return offer("Try again", {});
    }
    if (item !== current) return;
    (isDrill(item) ? setDrill : setQuestion)(item);
    refresh();
  }

  function setQuestion({ html }) {
    typeset(holder, html);
    const card = holder.firstElementChild;
    const choices = card.querySelector(".choices");
    // Or the reader would come to remember the place.
    if (card.dataset.kind !== "how often")
      for (let count = choices.children.length; count; count--)
        choices.append(choices.children[Math.floor(Math.random() * count)]);
    setUpQuestion(card, { review: true });
  }

  async function setDrill(item) {
    const card = Object.assign(element("div", "drill"), { innerHTML: DRILL });
    const seed = 1000 * sitting.day + sitting.tries; // a new problem each time
    Object.assign(card.dataset, { drill: item.id, seed });
    const problem = new Problem(card, { review: true });
    const waiting = card.querySelectorAll(".runner-bar, .drill-solution");
    for (const part of waiting) part.hidden = true;
    holder.append(card);
    const sheet = await problem.ask({ seed });
    if (item !== current) return;
    if (!sheet) return offer("Try again", {});
    problem.show(seed, sheet);
    problem.fields.forEach((field, index) => (field.value = sitting.texts[index] ?? ""));
    problem.form.addEventListener("input", () => keep({ texts: problem.texts }));
    for (const part of waiting) part.hidden = false;
  }

  function finish({ items, done, left, more, next: nextDay, today }) {
    const missed = done.filter(({ reviewed }) => !reviewed.right);
    const score = `Done for today: ${done.length - missed.length} of ${done.length} right.`;
    const then = more ? "More will be waiting tomorrow." : nextDay < Infinity ? `The next is due ${inDays(nextDay - today)}.` : "";
    const words = `${done.length ? score : "Nothing is due today."} ${then}`;
    setText(status, left.length ? `That is all, but for the ${left.length} that you put off.` : items.length ? words : NOTHING);
    if (left.length) offer("Do those now", { skipped: [] });
    else if (more) offer("Ten minutes more", { rounds: Math.ceil(minutes(done) / MINUTES) + 1 });
    listMisses(missed);
  }

  async function listMisses(missed) {
    const found = await Promise.allSettled(missed.map(htmlOf));
    const links = found.flatMap(({ value }) => value?.match(/<a href[^]*?<\/a>/g)?.at(-1) ?? []);
    if (current || !links.length) return;
    holder.innerHTML = `<p>To reread:</p><ul><li>${[...new Set(links)].join("<li>")}</ul>`;
  }

  /** The item stays until the reader moves on, so that they can read its explanation. */
  function refresh() {
    if (!current) return advance();
    const today = dayOf(Date.now());
    const tries = attempts(current.id);
    if (tries.length <= sitting.tries || !current.html)
      return sitting.day === today || sitting.texts.some(Boolean) || advance();
    const { due, missed } = memory(tries, today);
    const html = `${missed && isDrill(current) ? current.html : ""} It comes back ${inDays(due - today)}.`;
    if (!skip.hidden) after.innerHTML = `${html} ${unsaved.get(current.id)?.problem ?? ""}`;
    skip.hidden = true;
    offer("Next");
  }

  skip.onclick = () => (keep({ skipped: [...sitting.skipped, current.id] }), advance(), status.focus());
  return refresh;
}
