// How much of each chapter is solved, and where the reader left off.
// CONTENTS, filled in by `matrixbook site`, gives each chapter's exercises and drills.

import { answers, drills, places, reviews } from "./answers.js";
import { element } from "./box.js";
import { placeNow } from "./moved.js";

const root = new URL(document.documentElement.dataset.content_root, location.href);
const links = [...document.querySelectorAll("#menu a.page")];
export const reviewLink = links.find(({ pathname }) => /\/review\/today(\.html)?$/.test(pathname));
// Without its number, which a later edition may change.
export const chapterOf = ({ pathname }) => pathname.match(/\/chapters\/\d+-([^/.]+)(\.html)?$/)?.[1];

function tally(...chapters) {
  const all = (kind) => chapters.flatMap((chapter) => CONTENTS[chapter][kind]);
  const contents = { exercises: all("exercises"), drills: all("drills") };
  const solved = contents.exercises.filter((id) => answers.read(id).record?.solved).length;
  const drilled = contents.drills.filter((id) => drills.read(id).record?.solved.length).length;
  const counts = [`${solved} of ${contents.exercises.length} exercises`];
  if (contents.drills.length) counts.push(`${drilled} of ${contents.drills.length} drills`);
  const total = contents.exercises.length + contents.drills.length;
  return { done: solved + drilled, total, text: counts.join(", ") };
}

function bar({ done, total, text }) {
  const mark = element("span", "tally", text);
  mark.style.setProperty("--done", `${(100 * done) / total}%`);
  return mark;
}

function showTallies() {
  for (const old of document.querySelectorAll(".tally")) old.remove();
  const isChapter = (link) => chapterOf(link) in CONTENTS;
  for (const link of [...links, ...document.querySelectorAll(".card-title a")].filter(isChapter)) {
    const count = tally(chapterOf(link));
    if (count.done) link.after(bar(count));
  }
  if (!document.getElementById("route")?.value) return;
  const count = tally(...links.filter((link) => isChapter(link) && !link.matches(".off-route")).map(chapterOf));
  for (const before of document.querySelectorAll('#route, .route [aria-pressed="true"]'))
    before.after(bar({ ...count, text: `Your route: ${count.text}` }));
}

function showPlace() {
  for (const old of document.querySelectorAll(".carry-on")) old.remove();
  const place = placeNow(places.read("last").record);
  const page = place && links.find((link) => chapterOf(link) === place.page);
  if (!page || chapterOf(location) === place.page) return;
  const number = page.querySelector(".number").textContent;
  const text = `Carry on: chapter ${number}, ${place.heading ?? page.lastChild.textContent}`;
  for (const before of document.querySelectorAll("#menu > form, .front h1 + p")) {
    const link = element("a", "carry-on", text);
    link.href = new URL(`${page.pathname}#${place.section}`, root);
    before.after(link);
  }
}

function showReviewLink() {
  const hasWork = [answers, drills, reviews].some((shelf) => shelf.ids().length);
  if (!reviewLink || !hasWork || document.querySelector(".to-review")) return;
  const link = Object.assign(element("a", "to-review", "Today’s review"), { href: reviewLink.href });
  document.querySelector("#menu > form").after(link);
}

/** Call before typesetting, so that a heading's words are still plain. */
export function notePlace() {
  const page = chapterOf(location);
  if (!page) return;
  const sections = [...document.querySelectorAll("main section:has(> h2, > h3)")];
  const headings = sections.map((s) => s.querySelector("h2, h3").textContent.replace(/#$|\\[()]/g, ""));
  let timer;
  const note = () => {
    const at = sections.findLastIndex((s) => s.getBoundingClientRect().top < innerHeight / 3);
    if (at >= 0) places.write("last", { page, section: sections[at].id, heading: headings[at] });
  };
  addEventListener("scroll", () => (clearTimeout(timer), (timer = setTimeout(note, 400))));
}

export function showProgress() {
  showTallies();
  showReviewLink();
  showPlace();
}
