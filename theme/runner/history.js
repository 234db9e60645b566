// When each question and drill was answered, and whether rightly.

import { reviews } from "./answers.js";

/** What could not be stored, in the form that the download takes. */
export const unsaved = new Map();

/** Days are counted by the reader's own calendar. */
export const dayOf = (time) => Math.floor((time - new Date(time).getTimezoneOffset() * 6e4) / 864e5);

export function merged(...lists) {
  const all = new Map(lists.flat().map((each) => [`${each.at} ${each.right} ${each.seed}`, each]));
  return [...all.values()].sort((a, b) => a.at - b.at);
}

export const attempts = (id) =>
  merged(reviews.read(id).record?.attempts ?? [], unsaved.get(id)?.record.attempts ?? []);

/** An attempt made while the clock was fast waits for its day. */
export const latest = (id) => attempts(id).findLast(({ at }) => dayOf(at) <= dayOf(Date.now()));

/** Only the first try counts: of a drill's problem, or of a question on any one day. */
export function note(id, attempt) {
  const [at, before] = [Date.now(), attempts(id)];
  const isSame = (old) => ("seed" in attempt ? old.seed === attempt.seed : dayOf(old.at) === dayOf(at));
  if (before.some(isSame)) return;
  const record = { attempts: [...before, { at, ...attempt }] };
  const problem = reviews.write(id, record);
  if (problem) unsaved.set(id, { shelf: reviews, id, record, unsaved: true, problem });
  else unsaved.delete(id);
  dispatchEvent(new Event("answered"));
}
