// The search page. theme/search.py makes the index, and ranking.js reads it.
(() => {
  const ranking = new URL("ranking.js", document.currentScript.src);
  const [status, more] = ["status", "more"].map((id) => document.getElementById(`search-${id}`));
  const field = document.querySelector("main [name=q]");
  const list = document.querySelector("ul.search");
  let latest;

  // Back returns to as many results as there were, at the same place.
  const remember = () => history.replaceState({ shown: list.children.length, scrollY }, "");

  function fail() {
    status.textContent =
      location.protocol === "file:"
        ? "A browser cannot search a site opened from disk. In this folder, run “python -m http.server”, and open the address that it prints."
        : "The index could not be loaded. Check your connection and reload the page.";
  }

  async function show(results, count, query) {
    const found = await Promise.all(results.slice(0, count).map((result) => result.data()));
    if (query !== latest) return false;
    for (const { url, meta, excerpt } of found.slice(list.children.length)) {
      const item = list.appendChild(document.createElement("li"));
      item.innerHTML = '<span class="label"></span><a></a><p class="context"></p>';
      const [place, link, context] = item.children;
      place.textContent = meta.place;
      Object.assign(link, { href: url.replace("%23", "#"), textContent: meta.title });
      context.innerHTML = excerpt; // Pagefind escapes the text, and adds <mark>.
    }
    more.hidden = results.length <= count;
    more.onclick = () => show(results, count + 10, query).then(remember, fail);
    return true;
  }

  function summary({ results: { length }, instead, lacking }) {
    const count = length ? `${length} section${length === 1 ? "" : "s"}` : "nothing";
    const found = `Found ${count}${instead ? ` for “${instead}”` : ""}.`;
    return lacking?.length ? `${found} The book has no “${lacking.join("” or “")}”.` : found;
  }

  async function search() {
    const query = (latest = new URLSearchParams(location.search));
    const before = history.state;
    const words = (field.value = query.get("q")?.trim() ?? "");
    list.replaceChildren();
    more.hidden = true;
    status.textContent = words && "Searching…";
    if (!words) return field.focus();
    try {
      const answer = await (await import(ranking)).find(words);
      if (!(await show(answer.results, before?.shown || 10, query))) return;
      status.textContent = summary(answer);
      if (before) scrollTo({ top: before.scrollY, behavior: "instant" });
    } catch {
      if (query === latest) fail();
    }
  }

  field.form.onsubmit = (event) => {
    event.preventDefault();
    remember();
    history.pushState(null, "", `?${new URLSearchParams({ q: field.value })}`);
    search();
  };
  addEventListener("click", (event) => event.target.closest("a") && remember());
  addEventListener("popstate", search);
  search();
})();
