// A made-up reader's nine months with the scheduler, on a false clock. Prints each day.

import { dayOf } from "../../theme/runner/history.js";
import { minutes, plan } from "../../theme/runner/schedule.js";

let state = 1;
const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
const items = [];
const days = [];
for (let n = 0; n < 270; n++) {
  // Late one day and early the next, through both changes of the clocks.
  const now = +new Date(2027, 2, 1 + n, n % 2 ? 0 : 23, 30);
  if (n >= 150 && n < 190) continue; // a holiday
  const chapter = n / 10;
  for (let k = 0; k < 15 && n % 10 === 0; k++)
    items.push({ id: `${chapter}.${k}`, chapter, kind: k < 5 ? "drill" : "waiting", attempts: [] });
  const done = [];
  const first = plan(items, dayOf(now)).left;
  const promised = first.map(({ id }) => id);
  // The page plans again after each answer. That is slow, so only every seventh day does.
  const upcoming = () => (n % 7 ? first[done.length] : plan(items, dayOf(now)).left[0]);
  for (let next; (next = upcoming()); ) {
    const { id, chapter, kind } = next;
    const right = id !== "0.7" && (id === "0.8" || random() < 0.85);
    items.find((item) => item.id === id).attempts.push({ at: now + done.length, right, review: true });
    done.push({ id, chapter, kind, right });
  }
  days.push({ n, promised, done, minutes: minutes(done) });
}
console.log(JSON.stringify(days));
