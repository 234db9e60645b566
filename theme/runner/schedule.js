// What is due. FSRS replays each item's attempts, so nothing else need be stored.

import { createEmptyCard, fsrs, Rating } from "ts-fsrs";
import { dayOf } from "./history.js";

export const MINUTES = 10;
const DRILLS = 3; // at most, in those minutes
const FRESH = 3; // new items that come before any backlog
const scheduler = fsrs({ enable_short_term: false, enable_fuzz: false });
const date = (day) => new Date(day * 864e5);

export const isDrill = ({ kind }) => kind === "drill" || kind === "further";
export const minutes = (items) => items.reduce((sum, item) => sum + (isDrill(item) ? 2.5 : 0.75), 0);

/** A day counts once, and as a miss if it had any. An item never tried has no `due`. */
export function memory(attempts, today) {
  const days = new Map();
  for (const { at, right } of attempts)
    if (dayOf(at) <= today) days.set(dayOf(at), right && (days.get(dayOf(at)) ?? true));
  if (!days.size) return {};
  let card, missed;
  for (const [day, right] of days) {
    card ??= createEmptyCard(date(day));
    ({ card } = scheduler.next(card, date(day), right ? Rating.Good : Rating.Again));
    missed = !right;
  }
  return { due: card.due / 864e5, missed, recall: scheduler.get_retrievability(card, date(today), false) };
}

/** An order that looks random, and is the same all day. */
function lot({ id }, today) {
  let hash = today;
  for (const letter of id) hash = Math.imul(hash ^ (hash >>> 15) ^ letter.charCodeAt(), 0x2c1b3c6d);
  return hash;
}

/**
 * Each item has an `id`, a `chapter`, a `kind` and its `attempts`. Returns those `done`
 * in today's review, those `left` in the order to set them, how many `more` did not
 * fit and, once none is left, the `next` day on which something falls due.
 */
export function plan(items, today, rounds = 1) {
  const all = items
    .map((item) => {
      const todays = item.attempts.filter(({ at }) => dayOf(at) === today);
      const earlier = memory(item.attempts, today - 1);
      return { ...item, ...earlier, tried: todays.length > 0, reviewed: todays.find(({ review }) => review) };
    })
    .sort((a, b) => lot(a, today) - lot(b, today));
  const done = all.filter(({ reviewed }) => reviewed).sort((a, b) => a.reviewed.at - b.reviewed.at);
  const open = all.filter(({ tried, reviewed }) => reviewed || !tried);
  const fresh = open.filter(({ due }) => due === undefined);
  const due = open.filter(({ due }) => due <= today).sort((a, b) => a.recall - b.recall);
  const queue = [
    ...due.filter(({ missed }) => missed),
    ...fresh.slice(0, FRESH),
    ...due.filter(({ missed }) => !missed),
    ...fresh.slice(FRESH),
  ].filter(({ reviewed }) => !reviewed);

  const chosen = [...done];
  for (const item of queue) {
    const longer = [...chosen, item];
    if (minutes(longer) <= MINUTES * rounds && longer.filter(isDrill).length <= DRILLS * rounds) chosen.push(item);
  }
  // Change chapter whenever possible. Python loads while the first question is read.
  const pool = all.filter((item) => chosen.includes(item) && !item.reviewed);
  const left = [];
  while (pool.length) {
    const last = left.at(-1) ?? done.at(-1);
    const index = pool.findIndex((item) => (last ? item.chapter !== last.chapter : !isDrill(item)));
    left.push(...pool.splice(Math.max(index, 0), 1));
  }
  const dues = (left.length ? [] : items).map(({ attempts }) => memory(attempts, today).due).filter((day) => day > today);
  return { done, left, more: queue.length - left.length, next: Math.min(...dues) };
}
