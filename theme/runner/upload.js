// Load a downloaded file of answers, of either form. It is read as text and never run.

import { answers, places, shelves } from "./answers.js";
import { FOOTER } from "./download.js";
import * as history from "./history.js";

const LARGEST = 10e6;
const OPENING = "My answers to Linear Algebra for Machine Learning";
const STRING = String.raw`"(?:[^"\\\n]|\\.)*"`;
// One pattern for every kind of entry, so that nothing inside an answer is taken for one.
const ENTRY = new RegExp(
  [
    String.raw`run\((?<title>${STRING}), (?:r'''\n(?<code>(?:(?!''')[^])*?)\n'''|\(\n(?<lines>(?: +${STRING}\n)*)\))\) *$`,
    String.raw`keep\((?<kept>${STRING}, ${STRING}, ${STRING})\) *$`,
    String.raw`# Stored for (?<id>${STRING}), but not readable:\n# (?<raw>${STRING})`,
    String.raw`(?<damaged>run|keep)\(`,
  ]
    .map((pattern) => `^${pattern}`)
    .join("|"),
  "gm",
);

/** Returns {shelf, id, record} for each piece of work, or throws the reason why not. */
function entries(text) {
  if (!text.includes(OPENING))
    throw new Error("it is not a file made by “Download my answers”, saved as UTF-8");
  const [runs, kept] = [[], []];
  for (const { groups, index } of text.matchAll(ENTRY)) {
    const line = () => text.slice(0, index).split("\n").length;
    try {
      if (groups.title) runs.push(answerOf(groups));
      else if (groups.kept) kept.push(keptOf(...JSON.parse(`[${groups.kept}]`)));
      else if (groups.id) {
        const record = { code: JSON.parse(groups.raw), solved: false };
        runs.push({ shelf: answers, id: JSON.parse(groups.id), record });
      } else throw new Error();
    } catch {
      throw new Error(`the entry at line ${line()} is damaged, or from a newer edition`);
    }
  }
  if (text.includes("Answers(seconds") && !text.includes(FOOTER.trim()))
    throw new Error("its end is missing");
  if (!runs.length && !kept.length) throw new Error("it holds no answers");
  // An answer that was edited in the file comes before the record of what it was.
  const isKept = ({ id, record }) => kept.some((k) => k.id === id && k.record.code === record.code);
  return [...runs.filter((run) => !isKept(run)), ...kept];
}

function answerOf({ title, code, lines }) {
  const [, name, id] = JSON.parse(title).match(/^([^]*?)(?:, unsaved)? \(([^()]+)\)$/);
  code ??= lines.trim().split("\n").map((line) => JSON.parse(line)).join("").slice(0, -1);
  return { shelf: answers, id, record: { code, title: name, solved: false } };
}

function keptOf(kind, id, raw) {
  const shelf = shelves.find((shelf) => shelf.kind === kind);
  const { record, problem } = shelf.parse(raw);
  if (problem) throw new Error(problem);
  return { shelf, id, record };
}

const union = (a, b) => [...new Set([...a, ...b])];

function mergeDrill(here, file) {
  const latest = here.texts.some(Boolean) || here.seed > file.seed ? here : file;
  return { ...latest, solved: union(here.solved, file.solved), shown: union(here.shown, file.shown) };
}

/** What is here stays in front, unless it was reset or only the file's is solved. */
function mergeCode(here, file) {
  const yields = here.code === here.stub || (file.solved && !here.solved);
  const [front, back] = yields ? [file, here] : [here, file];
  const others = new Map();
  for (const { code, stub, solved } of [back, ...(here.earlier ?? []), ...(file.earlier ?? [])])
    if (code !== stub && code !== front.code && !others.get(code)?.solved)
      others.set(code, { code, stub, solved });
  const solved = front.solved || (back.code === front.code && back.solved);
  return { ...front, solved, earlier: [...others.values()] };
}

const MERGES = {
  drill: mergeDrill,
  review: (here, file) => ({ attempts: history.merged(here.attempts, file.attempts) }),
};

/** Store what `file` holds. Resolves to a report for the reader. */
export async function upload(file) {
  let found;
  try {
    if (file.size > LARGEST) throw new Error("it is over 10 MB, too large for a file of answers");
    const text = await file.text();
    if (text.includes(OPENING) && text.includes("\ufffd"))
      throw new Error("it is no longer in UTF-8. Save it as UTF-8, or use the original");
    found = entries(text.replace(/\r\n?/g, "\n"));
  } catch (error) {
    return `Nothing was loaded from ${file.name}: ${error.message}.`;
  }
  const [loaded, both, refused] = [new Set(), new Set(), []];
  for (const { shelf, id, record } of found) {
    // Whoever loads a file means to carry on from it.
    if (shelf === places) {
      places.write(id, record);
      continue;
    }
    const here = shelf.read(id).record;
    const merged = !here ? record : (MERGES[shelf.kind] ?? mergeCode)(here, record);
    const problem = shelf.write(id, merged);
    const name = here?.title ?? record.title ?? id;
    if (problem) refused.push(`${name}. ${problem.split(". ")[0]}.`);
    else loaded.add(shelf.kind in MERGES ? id : `${shelf.kind}:${id}`);
    const differs = ({ code, stub }) => code !== merged.code && code !== stub;
    if (!problem && here && [here, record].some(differs)) both.add(name);
  }
  const report = [`Loaded ${loaded.size} ${loaded.size === 1 ? "piece" : "pieces"} of work.`];
  if (both.size)
    report.push(
      `You have two versions of: ${[...both].join("; ")}. A solved one is in front, or else ` +
        "the one that was here. “Your other version” shows the other.",
    );
  return [...report, ...refused].join(" ");
}
