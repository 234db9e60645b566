// The site's behaviour: light or dark, the menu, copying, enlarged figures, and boxes that scroll.
(() => {
  const root = document.documentElement;
  const KEY = "matrixbook-theme";
  const systemDark = matchMedia("(prefers-color-scheme: dark)");

  function applyTheme() {
    root.dataset.theme = systemDark.matches ? "dark" : "light";
    try {
      root.dataset.theme = localStorage.getItem(KEY) ?? root.dataset.theme;
    } catch {} // A browser that blocks storage throws; the system's choice then stands.
  }

  function switchTheme() {
    root.dataset.theme = root.dataset.theme === "dark" ? "light" : "dark";
    try {
      localStorage.setItem(KEY, root.dataset.theme);
    } catch {} // The choice then lasts for this page only.
  }

  // What scrolls must take focus, or a keyboard cannot reach its far end.
  function markScrollers() {
    const formulas = [...document.querySelectorAll("main span.math:not(table *)")];
    const tooWide = formulas.map((formula) => {
      const line = formula.closest("p, li, figcaption, h1, h2, h3, h4, main").clientWidth;
      // The margin is for the punctuation that shares its line.
      return formula.querySelector("mjx-math")?.offsetWidth > line - 20;
    });
    formulas.forEach((formula, at) => formula.classList.toggle("wide", tooWide[at]));

    const boxes = "main :is(pre, div.math, .math.wide > *, .table-box, .text_html)";
    const scrolling = [...document.querySelectorAll(boxes)].filter(
      (box) => box.scrollWidth > box.clientWidth,
    );
    for (const box of scrolling) box.tabIndex = 0;
  }

  function followSections(menu) {
    const links = [...menu.querySelectorAll(".sections > ul > li > ul > li > a")];
    const place = document.getElementById("place");
    const follow = () => {
      const current = links.findLast((link) => {
        const section = document.getElementById(link.hash.slice(1));
        return section.getBoundingClientRect().top < innerHeight / 3;
      });
      if (current === links.find((link) => link.matches(".reading"))) return;
      for (const link of links) link.classList.toggle("reading", link === current);
      place.innerHTML = current?.innerHTML ?? "";
    };
    addEventListener("scroll", follow, { passive: true });
  }

  function setUpMenu(menu) {
    const showCurrent = () => {
      const current = menu.querySelector("[aria-current]");
      if (current) menu.scrollTop = current.offsetTop - menu.clientHeight / 3;
    };
    showCurrent();
    menu.addEventListener("toggle", showCurrent);
    menu.addEventListener("click", (event) => {
      if (event.target.closest("a")) menu.togglePopover(false);
    });
    document.getElementById("scrim").addEventListener("click", () => menu.togglePopover(false));
    addEventListener("keydown", ({ key }) => key === "Escape" && menu.togglePopover(false));
    followSections(menu);
  }

  async function copy(code) {
    try {
      await navigator.clipboard.writeText(code.textContent.trimEnd());
      return true;
    } catch {
      // A site served over plain HTTP has no clipboard.
      getSelection().selectAllChildren(code);
      return document.execCommand("copy");
    }
  }

  function addCopyButton(code) {
    const button = document.createElement("button");
    Object.assign(button, { className: "copybtn", textContent: "Copy", ariaLive: "polite" });
    button.onclick = async () => {
      button.textContent = (await copy(code)) ? "Copied" : "Selected";
      setTimeout(() => (button.textContent = "Copy"), 2000);
    };
    code.before(button);
  }

  const figures = () => [...document.querySelectorAll(".cell_output > a:has(> img)")];

  // An enlarged figure is an entry in the history, so that Back closes it.
  function enlarge(event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    history.pushState({ figure: figures().indexOf(event.currentTarget) }, "");
    showFigure();
  }

  function showFigure() {
    document.getElementById("zoom")?.close();
    const figure = figures()[history.state?.figure];
    if (!figure) return;
    const dialog = document.body.appendChild(document.createElement("dialog"));
    const innerHTML = "<div><button>Zoom in</button><button autofocus>Close</button></div><img>";
    Object.assign(dialog, { id: "zoom", ariaLabel: "Enlarged figure", innerHTML });
    const [button, close, image] = dialog.querySelectorAll("button, img");
    const { src, alt } = figure.firstElementChild;
    Object.assign(image, { src, alt });
    // The point x, y of the picture, each from 0 to 1, comes to the middle.
    const zoom = (x, y) => {
      button.textContent = dialog.classList.toggle("zoomed") ? "Zoom out" : "Zoom in";
      dialog.scrollTo(x * image.width - dialog.clientWidth / 2, y * image.height - dialog.clientHeight / 2);
    };
    image.style.setProperty("--shape", figure.firstElementChild.width / figure.firstElementChild.height);
    image.onclick = ({ offsetX, offsetY }) => zoom(offsetX / image.width, offsetY / image.height);
    button.onclick = () => zoom(0.5, 0.5);
    dialog.onclick = ({ target }) => [dialog, close].includes(target) && dialog.close();
    dialog.onclose = () => {
      dialog.remove();
      if (figures()[history.state?.figure] && !document.getElementById("zoom")) history.back();
    };
    dialog.showModal();
  }

  // Typesetting moves the heading that was linked to.
  function showTarget() {
    if (performance.getEntriesByType("navigation")[0]?.type !== "navigate") return;
    // An exercise keeps its title when a later edition changes its number.
    const title = location.hash.match(/^#exercise-(?:\d+[-.]\d+:?-)?([\w-]+)$/i)?.[1].toLowerCase();
    const exercise = title && document.querySelector(`section.exercise[id$="-${title}"]`);
    (document.querySelector(":target") ?? exercise)?.scrollIntoView();
  }

  applyTheme();
  systemDark.addEventListener("change", applyTheme);
  // Back may revive a page that slept while another changed the theme.
  for (const event of ["pageshow", "storage"]) addEventListener(event, applyTheme);

  addEventListener("DOMContentLoaded", () => {
    document.getElementById("theme-button").addEventListener("click", switchTheme);
    setUpMenu(document.getElementById("menu"));
    for (const link of figures()) link.addEventListener("click", enlarge);
    addEventListener("popstate", showFigure);
    showFigure();
    document.querySelectorAll(":not(.output) > .highlight > pre").forEach(addCopyButton);
    // The text changes size when maths is typeset, a fold opens or the window turns.
    new ResizeObserver(() => requestAnimationFrame(markScrollers)).observe(
      document.getElementById("main"),
    );
  });

  addEventListener("load", async () => {
    await window.MathJax?.startup?.promise;
    showTarget();
  });
})();
