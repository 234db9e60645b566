// page.js, and what only the front page, the review and the checkpoints need.

import { element, setText } from "./box.js";
import { setUpCheckpoint } from "./checkpoint.js";
import { showers } from "./page.js";
import { reviewLink } from "./progress.js";
import { about, inDays, setUpReview, todaysPlan } from "./today.js";

function setUpDue(opening) {
  const link = Object.assign(element("a", "due"), { href: reviewLink.href });
  return () => {
    const { items, done, left, next, more, today } = todaysPlan();
    if (!items.length) return link.remove();
    const then = more ? " More tomorrow." : next < Infinity ? ` The next is due ${inDays(next - today)}.` : "";
    const rest = done.length ? "Today’s review is done." : "Nothing to review today.";
    setText(link, left.length ? `Today’s review: ${left.length} due, ${about(left)}` : rest + then);
    if (!link.isConnected) opening.after(link);
  };
}

const parts = { ".review": setUpReview, ".checkpoint": setUpCheckpoint };
if (reviewLink) parts[".front h1 + p"] = setUpDue;
for (const [selector, setUp] of Object.entries(parts)) {
  const root = document.querySelector(selector);
  if (!root) continue;
  showers.push(setUp(root));
  showers.at(-1)();
}
