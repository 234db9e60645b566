// The search page. theme/search.py makes the index, and says what a section's names are.
(() => {
  const library = new URL("pagefind/pagefind.js", document.currentScript.src);
  const [status, more] = ["status", "more"].map((id) => document.getElementById(`search-${id}`));
  const field = document.querySelector("main [name=q]");
  const list = document.querySelector("ul.search");
  let loading, latest;

  async function load() {
    const pagefind = await import(library);
    await pagefind.options({ baseUrl: new URL(".", location.href).pathname });
    return pagefind;
  }

  const key = (name) =>
    name.toLowerCase().replaceAll("iz", "is").replace(/[^\p{L}\p{N}]+/gu, "").replace(/s$/, "");

  async function find(query) {
    // A pasted error has its own numbers, and may name NumPy's modules.
    const words = query.replace(/^(\w+\.)+(?=\w+(Error|Warning))/, "");
    const name = key(words.replace(/^(?:ex\w*\.? *)?(\d+)\.(\d+)$/i, "exercise$1dot$2"));
    const pagefind = await (loading ??= load());
    const searches = [pagefind.search(null, { filters: { name } })];
    if (/^\w*(Error|Warning): /.test(words))
      searches.push(pagefind.search(words.replace(/[^\p{L} ]+/gu, " ")));
    searches.push(pagefind.search(words));
    const results = (await Promise.all(searches)).flatMap(({ results }) => results);
    // Named sections come first, but a match of the words has the better excerpt.
    return [...new Map(results.map((result) => [result.id, result])).values()];
  }

  async function show(results, query) {
    const found = await Promise.all(results.splice(0, 10).map((result) => result.data()));
    if (query !== latest) return false;
    for (const { url, meta, excerpt } of found) {
      const item = list.appendChild(document.createElement("li"));
      item.innerHTML = '<span class="label"></span><a></a><p class="context"></p>';
      const [place, link, context] = item.children;
      place.textContent = meta.place;
      Object.assign(link, { href: url.replace("%23", "#"), textContent: meta.title });
      context.innerHTML = excerpt; // Pagefind escapes the text, and adds <mark>.
    }
    more.hidden = !results.length;
    more.onclick = () => show(results, query);
    return true;
  }

  async function search() {
    const query = (latest = new URLSearchParams(location.search));
    field.value = query.get("q")?.trim() ?? "";
    list.replaceChildren();
    more.hidden = true;
    status.textContent = field.value && "Searching…";
    if (!field.value) return field.focus();
    try {
      const results = await find(field.value);
      const count = results.length;
      if (await show(results, query))
        status.textContent = `Found ${count || "no"} ${count === 1 ? "section" : "sections"}.`;
    } catch {
      status.textContent =
        location.protocol === "file:"
          ? "A browser cannot search a site opened from disk. In this folder, run “python -m http.server”, and open the address that it prints."
          : "The index could not be loaded. Check your connection and reload the page.";
    }
  }

  field.form.onsubmit = (event) => {
    event.preventDefault();
    history.pushState(null, "", `?${new URLSearchParams({ q: field.value })}`);
    search();
  };
  addEventListener("popstate", search);
  search();
})();
