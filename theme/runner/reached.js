// The items that the review may set: those as far as the reader has worked in each chapter.
// ITEMS, filled in by `matrixbook site`, is described in matrixbook/site/review.py.

import { answers, cells, drills } from "./answers.js";
import { attempts } from "./history.js";

export function reached() {
  const edited = new Set(cells.ids().map((id) => id.split(".")[0]));
  const begun = new Set(answers.ids());
  const found = [];
  let workedLater = false;
  for (const chapter of Object.keys(ITEMS).reverse()) {
    const items = ITEMS[chapter].map(([id, kind, place]) => ({ id, kind, place, chapter, attempts: attempts(id) }));
    // A checkpoint is also for those who have read nothing, so its questions are no sign of work.
    const tried = items.filter(
      ({ id, kind, attempts }) => kind !== "waiting" && (attempts.length || drills.read(id).record),
    );
    const exercised = CONTENTS[chapter].exercises.some((id) => begun.has(id));
    if (!tried.length && !exercised && !edited.has(chapter)) continue;
    const furthest = exercised || workedLater ? Infinity : Math.max(0, ...tried.map(({ place }) => place));
    const isPassed = ({ kind, place }) => kind !== "further" && place <= furthest;
    found.push(...items.filter((item) => item.attempts.length || tried.includes(item) || isPassed(item)));
    workedLater = true;
  }
  return found;
}
