// The reader's edits to cells that this edition has changed or dropped.

import { cells } from "./answers.js";
import { element } from "./box.js";

export function showOlderEdits(chapter, boxes) {
  const ids = cells
    .ids()
    .filter((id) => id.startsWith(`${chapter}.`) && !boxes.some((box) => box.id === id));
  const items = ids.sort().flatMap((id) => {
    const { record, raw } = cells.read(id);
    const versions = record ? [record, ...(record.earlier ?? [])] : [{ code: raw, stub: "" }];
    return versions
      .filter(({ code, stub }) => code !== stub)
      .map(({ code }) => [element("p", "", `Your edit to ${record?.title ?? "a cell"}:`), element("pre", "", code)]);
  });
  const fold = element("details", "runner runner-older");
  const summary = `Your edits to cells that have since changed (${items.length})`;
  fold.append(element("summary", "", summary), ...items.flat());
  // Replacing it at every return to the tab would close it, and lose the selection.
  const shown = document.querySelector(".runner-older");
  if (shown?.innerHTML === fold.innerHTML) return;
  shown?.remove();
  if (items.length) document.querySelector("main h1").after(fold);
}
