// Today's review, one item at a time.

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

export const inDays = (days) => (days === 1 ? "tomorrow" : `in ${days} days`);
export const about = (items) => {
  const count = Math.max(1, Math.round(minutes(items)));
  return `about ${count} minute${count > 1 ? "s" : ""}`;
};

/** Rounds beyond the first are asked for, and one that has been begun is finished. */
export function todaysPlan(items = reached(), rounds = 1) {
  const today = dayOf(Date.now());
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
  const skipped = new Set();
  let current, day;
  let rounds = 1;

  function offer(words, action = advance) {
    Object.assign(next, { hidden: !words, textContent: words, onclick: () => (action(), status.focus()) });
  }

  async function advance() {
    if (day !== dayOf(Date.now())) (rounds = 1), skipped.clear();
    const now = todaysPlan(reached().filter(({ id }) => !skipped.has(id)), rounds);
    const item = (current = now.left[0]);
    day = now.today;
    typeset(holder, "");
    after.replaceChildren();
    skip.hidden = !item;
    offer("");
    if (!item) return finish(now);
    const total = now.done.length + now.left.length;
    setText(status, `${now.done.length + 1} of ${total}, with ${about(now.left)} to go.`);
    if (now.left.some(isDrill)) python.start();
    try {
      item.html = await htmlOf(item);
    } catch (error) {
      if (item !== current) return;
      setText(after, `This could not be loaded (${error.message}). Check your connection.`);
      return offer("Try again");
    }
    if (item === current) (isDrill(item) ? setDrill : setQuestion)(item);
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
    // The day's number gives a new problem each time, and the same one after a reload.
    Object.assign(card.dataset, { drill: item.id, seed: day });
    const problem = new Problem(card, { review: true });
    const waiting = card.querySelectorAll(".runner-bar, .drill-solution");
    for (const part of waiting) part.hidden = true;
    holder.append(card);
    const sheet = await problem.ask({ seed: day });
    if (item !== current) return;
    if (!sheet) return offer("Try again");
    problem.show(day, sheet);
    for (const part of waiting) part.hidden = false;
  }

  function finish({ items, done, more, next: nextDay, today }) {
    const missed = done.filter(({ reviewed }) => !reviewed.right);
    const score = `Done for today: ${done.length - missed.length} of ${done.length} right.`;
    const then = more ? "More will be waiting tomorrow." : nextDay < Infinity ? `The next is due ${inDays(nextDay - today)}.` : "";
    const opening = done.length ? score : skipped.size ? "That is all for now." : "Nothing is due today.";
    setText(status, items.length || skipped.size ? `${opening} ${then}` : NOTHING);
    if (more) offer("Ten minutes more", () => ((rounds = Math.ceil(minutes(done) / MINUTES) + 1), advance()));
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
    const last = tries.findLast(({ at }) => day <= dayOf(at) && dayOf(at) <= today);
    if (!last || skip.hidden) return day === today || advance();
    const back = `It comes back ${inDays(memory(tries, today).due - today)}.`;
    after.innerHTML = `${!last.right && isDrill(current) ? current.html : ""} ${back}`;
    after.append(" ", unsaved.get(current.id)?.problem ?? "");
    skip.hidden = true;
    offer("Next");
  }

  skip.onclick = () => (skipped.add(current.id), advance(), status.focus());
  return refresh;
}
