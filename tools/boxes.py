"""Work a page's box of code in one call, for those who run hundreds."""

from typing import Any

from playwright.sync_api import Locator

RUN = """async (box, code) => {
  const part = (name) => box.querySelector(`.runner-${name}`);
  const until = async (test) => {
    for (const start = Date.now(); !test(); ) {
      if (Date.now() - start > 300_000) throw new Error(box.innerText);
      await new Promise((go) => setTimeout(go, 5));
    }
  };
  if (!part("open").hidden) part("open").click();
  await until(() => part("open").hidden);
  if (code) {
    const editor = box.querySelector(".cm-content");
    editor.focus();
    const key = { key: "a", code: "KeyA", ctrlKey: true, bubbles: true };
    editor.dispatchEvent(new KeyboardEvent("keydown", key));
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", code);
    editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }
  const start = performance.now();
  part("run").click();
  await until(() => !["idle", "working"].includes(box.dataset.status));
  const names = ["output", "verdict", "error", "failed", "code"];
  return {
    ...Object.fromEntries(names.map((name) => [name, part(name).textContent])),
    status: box.dataset.status,
    seconds: (performance.now() - start) / 1000,
  };
}"""


def run_quickly(box: Locator, code: str = "") -> dict[str, Any]:
    """Open the box, put any `code` in it and run it. Return what it then shows."""
    return box.evaluate(RUN, code)
