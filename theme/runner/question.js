// A question in the page. Its folds work unaided; this records the first one opened.

import { element, setText } from "./box.js";
import { attempts, dayOf, note, unsaved } from "./history.js";

export const dateOf = (time) => new Date(time).toLocaleDateString("en-GB", { day: "numeric", month: "long" });

/** Returns a function that shows what is on record. */
export function setUpQuestion(root, more = {}) {
  const id = root.dataset.question;
  const line = root.appendChild(element("p", "question-record"));
  // Not "toggle", which the browser's own search of the page would set off.
  root.addEventListener("click", ({ target }) => {
    const fold = target.closest(".choice > summary, .pass > summary")?.parentElement;
    if (fold) note(id, { right: fold.matches(".right"), ...more });
  });
  return () => {
    const last = attempts(id).at(-1);
    const when = last && (dayOf(last.at) === dayOf(Date.now()) ? "today" : `on ${dateOf(last.at)}`);
    const said = last && !more.review ? `You ${last.right ? "got this right" : "missed this"} ${when}.` : "";
    setText(line, unsaved.get(id)?.problem ?? said);
  };
}
