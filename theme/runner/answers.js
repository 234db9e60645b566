// The reader's work in localStorage. docs/in-page-exercises.md gives the format.
// Each piece of work has a key to itself, so a write never touches another.

const VERSION = 1;

const KEEP = "Download your answers before you leave this page.";
const PROBLEMS = {
  blocked: `Not saved: this browser blocks storage for this site. ${KEEP}`,
  full: `Not saved: this browser's storage is full. ${KEEP}`,
  newer:
    "Not saved: a newer edition of the book has stored an answer here, and it is " +
    "left as it is. Download your answers, then reload the page.",
  unreadable:
    "Not saved: the answer stored here cannot be read, so it is left as it is. " + KEEP,
};

const isCode = (record) => typeof record?.code === "string";
const isList = (list, test) => Array.isArray(list) && list.every(test);
const isSeeds = (list) => isList(list, Number.isSafeInteger);
const isText = (text) => typeof text === "string";

let asked;
/** Resolves to whether the browser has agreed never to evict this site's storage. */
export async function isKept(ask) {
  if (ask) asked ??= navigator.storage?.persist?.();
  try {
    return Boolean(await (asked ?? navigator.storage.persisted()));
  } catch {
    return false; // Only a secure page may ask.
  }
}

function shelf(kind, isWhole) {
  const prefix = `matrixbook:${kind}:`;

  function parse(raw) {
    if (raw === null) return {};
    let record;
    try {
      record = JSON.parse(raw);
    } catch {
      return { raw, problem: PROBLEMS.unreadable };
    }
    if (record?.version > VERSION) return { raw, problem: PROBLEMS.newer };
    if (record?.version !== VERSION || !isWhole(record))
      return { raw, problem: PROBLEMS.unreadable };
    return { raw, record };
  }

  /** {record} if one is stored, {problem} if nothing can be saved here, else {}. */
  function read(id) {
    try {
      return parse(localStorage.getItem(prefix + id));
    } catch {
      return { problem: PROBLEMS.blocked };
    }
  }

  /** Store a record, or remove it if null. Returns why that failed, if it did. */
  function write(id, record) {
    const { problem } = read(id);
    if (problem) return problem;
    try {
      if (record === null) localStorage.removeItem(prefix + id);
      else localStorage.setItem(prefix + id, JSON.stringify({ ...record, version: VERSION }));
      if (kind !== "place") isKept(true);
    } catch (error) {
      return error.name === "QuotaExceededError" ? PROBLEMS.full : PROBLEMS.blocked;
    }
  }

  /** Every stored id, from any chapter and any edition. */
  function ids() {
    try {
      return Object.keys(localStorage)
        .filter((key) => key.startsWith(prefix))
        .map((key) => key.slice(prefix.length));
    } catch {
      return []; // Each box already says that storage is blocked.
    }
  }

  return { kind, parse, read, write, ids };
}

const isAnswer = (record) => isCode(record) && isList(record.earlier ?? [], isCode);

export const answers = shelf("answer", isAnswer);
export const cells = shelf("cell", isAnswer);
export const drills = shelf(
  "drill",
  ({ seed, texts, solved, shown }) =>
    isSeeds([seed]) && isList(texts, isText) && isSeeds(solved) && isSeeds(shown),
);
export const places = shelf("place", ({ page, section }) => isText(page) && isText(section));
export const reviews = shelf("review", ({ attempts }) =>
  isList(attempts, (each) => !isNaN(new Date(+each?.at)) && isSeeds([each.at]) && typeof each.right === "boolean"),
);
export const shelves = [answers, cells, drills, reviews, places];
// These two only put a page back as it was, and never travel: each drill's problem in
// hand, as HTML, and the item in hand in today's review.
export const sheets = shelf("sheet", ({ parts }) => Array.isArray(parts));
export const sittings = shelf("sitting", ({ skipped, texts }) => isList(skipped, isText) && isList(texts, isText));
