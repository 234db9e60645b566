// Turns a learner's query into sections, best first. Pagefind wants every word of a query, and
// shortens one that it lacks until it matches, so it is asked about one word at a time.
import * as pagefind from "./pagefind/pagefind.js";

const FILLER = new Set(
  `a about am an and any are as at be been between but by can cant could did didnt do does doesnt
  dont explain for from get has have how i if im in into is isnt it its know me my need not of on or
  our please should shouldnt so tell than that the their them there these this to use using versus vs
  want was we were what whats when where which who why will with wont work works would you your`.split(/\s+/),
);
const FRAME = /\b(differences? between|compared? (to|with)|(meaning|definition) of|^define|deal with)\b|(?<=^what do.*) mean\W*$/g;
const NUMBERS = "one two three four five six seven eight nine ten eleven twelve".split(" ");

const british = (text) => text.replace(/(?<=\w\w)([iy])z(?=[aei])/g, "$1s");
const split = (text) => text.toLowerCase().replace(/['’]/g, "").match(/\d+(\.\d+)+|[\p{L}\p{N}_]+/gu) ?? [];
const key = (words) => british(words.join("")).replaceAll("_", "").replace("matrices", "matrix").replace(/(?<=..)s$/, "");
const stem = (word) => word.replace(/^matri(x|ces)$/, "matri"); // Pagefind knows regular plurals only.
const meant = (words) => words.filter((word) => !FILLER.has(word));

// Pagefind tells only the console that a part of its index did not arrive.
let losses = 0;
const report = console.error;
console.error = (...message) => {
  losses += /^Failed to load/.test(message[0]);
  report(...message);
};

async function ask(words, options) {
  const before = losses;
  const { results } = await pagefind.search(words, options);
  if (losses > before) throw new Error("A part of the index is missing.");
  return results;
}

await pagefind.options({
  baseUrl: new URL("..", import.meta.url).pathname,
  noWorker: true,
  ranking: { metaWeights: { title: 2, notes: 1, place: 0.5 } },
});
const [rows, all] = await Promise.all([
  fetch(new URL("pagefind/sections.json", import.meta.url), { cache: "no-cache" }).then((file) => file.json()),
  ask(null, { sort: { row: "asc" } }),
]);
const sections = new Map();
const names = new Map();
const vocabulary = new Map(); // The words of names and titles, each with its count.
rows.forEach(([title, weight, labels], row) => {
  const section = { weight, title: meant(split(title)), result: all[row] };
  sections.set(all[row].id, section);
  for (const label of labels) {
    const words = split(label);
    for (const name of [words, meant(words).length > 1 ? meant(words) : words].map(key)) {
      if (!names.has(name)) names.set(name, { label, sections: new Set() });
      names.get(name).sections.add(section);
    }
  }
  for (const word of split([title, ...labels].join(" "))) vocabulary.set(word, (vocabulary.get(word) ?? 0) + 1);
});

// The letters to add, drop, change or swap with a neighbour, to turn a into b.
function distance(a, b) {
  const d = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    d[i] = [i];
    for (let j = 1; j <= b.length; j++) {
      const swap = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? d[i - 2][j - 2] + 1 : Infinity;
      d[i][j] = Math.min(d[i - 1][j] + 1, d[i][j - 1] + 1, d[i - 1][j - 1] + (a[i - 1] !== b[j - 1]), swap);
    }
  }
  return d[a.length][b.length];
}

function nearest(typed, choices) {
  if (/\d/.test(typed)) return;
  let best, limit = typed.length < 5 ? 0 : typed.length < 9 ? 1 : 2;
  for (const choice of choices) {
    if (choice[0] !== typed[0] || Math.abs(choice.length - typed.length) > limit) continue;
    const edits = distance(typed, choice);
    if (edits <= limit) [best, limit] = [choice, edits - 1];
  }
  return best;
}

const commonest = [...vocabulary.keys()].sort((a, b) => vocabulary.get(b) - vocabulary.get(a));
const inBook = async (word) => (await ask(`"${word}"`)).length > 0;

// The book's spelling of a word, if it has one.
async function spell(word) {
  if (FILLER.has(word)) return word;
  for (const form of new Set([british(word), word])) if (vocabulary.has(form) || (await inBook(form))) return form;
  return nearest(british(word), commonest) ?? commonest.find((whole) => word.length > 3 && whole.startsWith(word));
}

// A query as the book would write it: "ch. 7" is "chapter 7", and "numpy.linalg.qr(A)" is "np.qr".
function tidy(query) {
  return query
    .replace(/^(\w+\.)+(?=\w+(Error|Warning))/, "")
    .toLowerCase()
    .replace(/\b(?:(?:np|numpy|scipy|linalg)\.)+(?:\w+\.)*(\w+)(\(.*?\))?/g, "np.$1")
    .replace(/\bch(?:ap\w*?)?(?:\.? *0*(\d+)| (\w+))\b/g, (text, digits, word) =>
      digits || NUMBERS.includes(word) ? `chapter ${digits ?? NUMBERS.indexOf(word) + 1}` : text)
    .replace(/(?:^|\bex\w*\.? *)(\d+\.\d+)$/, "exercise $1")
    .replace(/(?:§|\bsec\w*\.?) *(?=\d)/, "section ");
}

// Each name that a run of the words spells, and that no longer one contains.
function namesIn(words) {
  const found = [];
  for (let start = 0, reach = 0; start < words.length; start++)
    for (let end = Math.min(start + 5, words.length); end > Math.max(start, reach); end--) {
      const run = words.slice(start, end), name = names.get(key(run));
      if (!name || !meant(run).length) continue;
      found.push([name, run]);
      reach = end;
    }
  return found;
}

// Adds up the words' scores, and favours a section for having more of the words, for having
// them in its title, and for a name among them.
async function rank(words, called) {
  const terms = [...new Set(meant(words))].filter((word) => word !== "np" || words.length === 1).slice(0, 12);
  // Unquoted, one letter would match every word that starts so.
  const lists = await Promise.all(terms.map((term) => ask(term.length < 2 ? `"${term}"` : stem(term))));
  const rarity = lists.map((list) => Math.log(1 + sections.size / (list.length + 10)));
  const total = rarity.reduce((a, b) => a + b, 0);
  const share = (run) => terms.reduce((sum, term, i) => sum + (run.includes(term) ? rarity[i] / total : 0), 0);
  const hits = new Map();
  const hit = (section) =>
    hits.get(section) ??
    hits.set(section, { section, result: section.result, text: 0, has: [], titled: [], named: 0 }).get(section);
  // The rarest word is last, so that the excerpt shows it.
  for (const i of [...terms.keys()].sort((a, b) => rarity[a] - rarity[b]))
    for (const result of lists[i]) {
      const found = hit(sections.get(result.id));
      found.text += (share([terms[i]]) * result.score) / lists[i][0].score;
      found.has.push(terms[i]);
      if (result.matchedMetaFields?.includes("title")) found.titled.push(terms[i]);
      if (result.words.length) found.result = result;
    }
  for (const [name, run] of namesIn(words)) for (const section of name.sections) hit(section).named += share(run);
  for (const section of called) hit(section).named += 10;
  const long = terms.filter((term) => term.length > 1);
  for (const result of long.length > 1 ? await ask(long.map(stem).join(" ")) : [])
    if (hits.has(sections.get(result.id)) && result.words.length) hit(sections.get(result.id)).result = result;
  return [...hits.values()]
    .filter(({ has, named }) => named || share(has) > 0.35)
    .map(({ section, result, text, has, titled, named }) => {
      const title = share(titled) * Math.min(1, titled.length / (section.title.length || 1));
      return { result, score: section.weight * (text + share(has) + title) + named ** 2 };
    })
    .sort((a, b) => b.score - a.score)
    .map(({ result }) => result);
}

// Gives the results, the query that they answer if it was respelt, and the words that the book lacks.
export async function find(query) {
  const text = tidy(query);
  const whole = names.get(key(split(text)));
  const error = /^\w*(error|warning): /.test(text);
  if (/^(chapter|exercise|section) [\d.]+$/.test(text) || (error && whole)) {
    const named = [whole, /^\d/.test(query) && names.get(key(["section", query]))];
    const results = named.flatMap((name) => [...(name?.sections ?? [])].map(({ result }) => result));
    return { results, lacking: results.length ? [] : [text] };
  }
  // A pasted error has its own numbers.
  const typed = split(text.replace(error ? /\b\d+\b/g : FRAME, " ")).slice(0, 40);
  const spelt = await Promise.all(typed.map(spell));
  const lacking = typed.filter((_, i) => !spelt[i]);
  const words = spelt.filter(Boolean);
  const respelt = spelt.some((word, i) => word && british(word) !== british(typed[i]));
  const exact = whole ?? names.get(key(meant(typed)));
  const near = exact ?? names.get(nearest(key(meant(typed)), names.keys()));
  if (near && !exact && (respelt || lacking.length))
    return { results: await rank(split(near.label), near.sections), instead: near.label };
  if (!exact && lacking.length >= meant(words).length && !namesIn(words).length) return { results: [], lacking };
  // "Loss" is no slip for "lasso", but "linear combinator" may be one for a term.
  const doubtful = meant(typed).length > 1 || !vocabulary.has(meant(typed)[0]);
  const called = exact ?? names.get(key(meant(words))) ?? (doubtful ? near : undefined);
  const results = await rank(words, called?.sections ?? []);
  return exact ? { results } : { results, lacking, instead: respelt && words.join(" ") };
}
