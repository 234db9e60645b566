// A question in the page. Its folds work unaided; this records the first one opened.

import { element, setText } from "./box.js";
import { dayOf, latest, note, unsaved } from "./history.js";

const dateOf = (time) => new Date(time).toLocaleDateString("en-GB", { day: "numeric", month: "long" });

/** Returns a function that shows what is on record. */
export function setUpQuestion(root, more = {}) {
  const id = root.dataset.question;
  const line = root.appendChild(element("p", "question-record"));
  // Not "toggle", which the browser's own search of the page would set off.
  root.addEventListener("click", ({ target }) => {
    const fold = target.closest(".choice > summary, .pass > summary")?.parentElement;
    if (fold) note(id, { right: fold.matches(".right"), ...more });
  });
  const isToday = (attempt) => attempt && dayOf(attempt.at) === dayOf(Date.now());
  // Back from a section that a miss named, the reader is in the middle of the warm-up.
  if (isToday(latest(id))) root.closest(".warm-up")?.setAttribute("open", "");
  return () => {
    const last = latest(id);
    const when = last && (isToday(last) ? "today" : `on ${dateOf(last.at)}`);
    const said = last ? `Your first choice ${when} was ${last.right ? "right" : "a miss"}.` : "";
    setText(line, unsaved.get(id)?.problem ?? said);
  };
}
