// The page as a notebook: what Python is to run before a box, and what went wrong there.

import * as python from "./python.js";

const STOPPED = "It was stopped. Run it to let it finish.";
const EXHAUSTED = "It ran out of memory.";

export class Notebook {
  /** `entries` are in the page's order: boxes, and the imports of cells that cannot run. */
  entries = [];
  // A cell that was stopped runs only that far, until it or one above it is edited.
  stops = new Map();

  async run(box, onProgress, onOutput) {
    const entries = this.entries.slice(0, this.entries.indexOf(box) + 1);
    const sources = entries.map((entry) => entry.answer?.code ?? entry.imports);
    const upTo = (index) => JSON.stringify(sources.slice(0, index + 1));
    const stop = (index) => {
      const found = this.stops.get(entries[index]);
      return found && found.sources === upTo(index) ? found : undefined;
    };
    const cells = entries.map((entry, index) => ({
      name: `${entry.title ?? "imports"} (${index + 1})`,
      source: sources[index],
      statements: entry === box ? undefined : stop(index)?.statements,
      ...(entry === box && box.exercise),
    }));

    const reply = await python.run({ cells, edited: box.begun }, onProgress, onOutput);
    const [index, statements] = reply.at ?? [];
    const isReaders = entries.slice(0, index + 1).some((entry) => entry.begun);
    // The book's own cell is given up only if an edit above may have made it endless.
    const stuck = entries[index]?.begun || (reply.slow && isReaders);
    if (reply.status !== "interrupted") this.stops.delete(box);
    if (reply.exhausted || (reply.status === "interrupted" && stuck)) {
      const isNew = !stop(index) || statements < stop(index).statements;
      const why = reply.exhausted ? EXHAUSTED : STOPPED;
      this.stops.set(entries[index], { sources: upTo(index), statements, why });
      if (reply.exhausted && entries[index] !== box)
        return isNew ? this.run(box, onProgress, onOutput) : { status: "failed", message: why };
      if (entries[index] !== box) {
        reply.failed = {};
        reply.message += " Press Run again to go on without the cell that was running.";
      }
    }
    const failed = entries
      .slice(0, -1)
      .map((entry, index) => ({ entry, why: stop(index)?.why ?? reply.failed?.[index] }));
    return { ...reply, failed: reply.failed ? failed.filter(({ why }) => why) : [] };
  }
}
