// A checkpoint's result: where to start, by the latest answer to each of its questions.

import { element } from "./box.js";
import { latest } from "./history.js";
import { chapterOf } from "./progress.js";

export function setUpCheckpoint(root) {
  const result = element("p", "checkpoint-result");
  result.role = "status";
  root.after(result);
  const menu = [...document.querySelectorAll("#menu a.page")].filter(chapterOf);
  const questions = [...root.children].map((card) => {
    const id = card.dataset.question;
    return { card, id, link: menu.find((link) => ITEMS[chapterOf(link)].some(([other]) => other === id)) };
  });
  const linkTo = ({ href, firstChild, lastChild }) =>
    Object.assign(element("a", "", `chapter ${firstChild.textContent}, ${lastChild.textContent}`), { href });

  return () => {
    const onRoute = questions.filter(({ link }) => !link?.matches(".off-route"));
    const asked = onRoute.length ? onRoute : questions;
    for (const question of questions) question.card.hidden = !asked.includes(question);
    const answered = asked.filter(({ id }) => latest(id));
    const missed = answered.filter(({ id }) => !latest(id).right);
    const [first, ...others] = menu.filter((link) => missed.some((question) => question.link === link));
    const words = [`${answered.length - missed.length} of ${asked.length} right`];
    if (asked.length < questions.length) words.push(", on your route");
    const waiting = asked.filter((question) => !answered.includes(question));
    if (waiting.length) {
      const link = element("a", "", `${waiting.length} still to answer`);
      words.push(", with ", Object.assign(link, { href: `#${waiting[0].card.id}` }), ".");
    } else if (!first) words.push(". You can go on past this Part.");
    else {
      words.push(". Start with ", linkTo(first), ".");
      others.forEach((link, index) => words.push(index ? "; " : " Then see ", linkTo(link)));
      if (others.length) words.push(".");
    }
    const fresh = element("p", "");
    fresh.append(...words);
    if (fresh.innerHTML !== result.innerHTML) result.replaceChildren(...fresh.childNodes);
  };
}
