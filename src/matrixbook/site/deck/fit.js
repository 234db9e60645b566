// Fit each slide to 1280 × 720, then start reveal.js.
// Only the browser knows how tall its fonts and formulas come out.

const SIZES = [36, 32, 30, 28, 26]; // of text, in pixels. Below the last, a slide is split.
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const spills = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

function narrowWideThings(body) {
  for (const box of all("div.math, table", body)) {
    box.style.fontSize = "";
    const width = box.matches("table") ? box.offsetWidth : box.scrollWidth;
    if (width > body.clientWidth + 1) box.style.fontSize = `${(0.97 * body.clientWidth) / width}em`;
  }
}

function fitsAt(body, size) {
  body.style.fontSize = `${size}px`;
  narrowWideThings(body);
  return !spills(body);
}

// Halve a list, a table or a block of code. Returns the second half, if there is one.
function halve(block) {
  const rest = block.cloneNode(block.matches("table"));
  if (block.matches("pre")) {
    const lines = block.innerHTML.split("\n");
    rest.innerHTML = lines.splice(Math.ceil(lines.length / 2)).join("\n");
    block.innerHTML = lines.join("\n");
    return rest.innerHTML && rest;
  }
  const [from, to] = [block, rest].map((each) => each.tBodies?.[0] ?? each);
  if (!block.matches("ol, ul, table") || from.children.length < 2) return null;
  to.replaceChildren(...[...from.children].slice(Math.ceil(from.children.length / 2)));
  if (block.matches("ol")) rest.start = block.start + block.children.length;
  return rest;
}

// Take away the lower part, cutting near the middle but not inside a sentence.
function cut(body) {
  const blocks = [...body.children];
  const tallest = blocks.reduce((a, b) => (b.offsetHeight > a.offsetHeight ? b : a));
  const half = tallest.offsetHeight > 0.6 * body.scrollHeight && halve(tallest);
  if (half) return [half, ...blocks.slice(blocks.indexOf(tallest) + 1)];
  const cost = (block) =>
    Math.abs(block.offsetTop - body.scrollHeight / 2) +
    (block.matches("div.math, table, ol, ul") || /^[a-z]/.test(block.textContent) ? 250 : 0);
  const best = blocks.slice(1).sort((a, b) => cost(a) - cost(b))[0];
  return best ? blocks.slice(blocks.indexOf(best)) : [];
}

function fitText(slide) {
  const body = slide.querySelector(".body");
  // A class needs the whole of a question in view.
  const sizes = slide.matches(".try-it") ? [...SIZES, 24, 22, 20] : SIZES;
  if (sizes.some((size) => fitsAt(body, size))) return;
  const rest = body.children.length ? cut(body) : [];
  if (!rest.length) {
    for (let size = sizes.at(-1) - 1; size > 8 && !fitsAt(body, size); size--);
    return;
  }
  const next = slide.cloneNode(true);
  next.classList.add("continued");
  next.querySelector(".body").replaceChildren(...rest);
  slide.after(next);
  [slide, next].forEach(fitText);
}

// Try the controls beside and below, with the panels in any grid. The most legible wins.
function fitExplorable(figure) {
  const picture = figure.querySelector(".panels"), panels = [...picture.children];
  const arrange = ({ place, size, columns }) => {
    Object.assign(figure.dataset, { place });
    figure.style.fontSize = `${size}px`;
    picture.style.gridTemplateColumns = `repeat(${columns}, minmax(0, 1fr))`;
    if (spills(figure)) return 0;
    const scales = panels.map(({ clientWidth, clientHeight, viewBox: { baseVal } }) =>
      Math.min(clientWidth / baseVal.width, clientHeight / baseVal.height));
    return Math.min(...scales) * size;
  };
  const layouts = [20, 18, 16].flatMap((size) =>
    ["beside", "below"].flatMap((place) => panels.map((_, i) => ({ place, size, columns: i + 1 }))));
  const scores = layouts.map(arrange);
  arrange(layouts[scores.lastIndexOf(Math.max(...scores))]);
  // Readouts grow into the room kept for them, and do not move what is being dragged.
  if (figure.dataset.place === "below") figure.style.gridTemplateRows = `${picture.offsetHeight}px auto 1fr`;
  figure.classList.add("fitted");
}

// The speaker's window has no MathJax, but a browser can draw MathML by itself.
async function typesetNotes() {
  for (const formula of all(".notes .math")) {
    const tex = formula.textContent;
    formula.innerHTML = await MathJax.tex2mmlPromise(tex.slice(2, -2), { display: tex[1] === "[" });
  }
}

async function start() {
  await MathJax.typesetPromise(all(".sheet .math"));
  await Promise.allSettled(all(".sheet img:not(.poster)").map((image) => image.decode()));
  await document.fonts.ready;
  for (const title of all("h2")) {
    for (let size = 34; size > 20 && spills(title.parentElement); size -= 2) title.style.fontSize = `${size}px`;
  }
  all("section:not(.explore, .figure)").forEach(fitText);
  all(".explorable.live").forEach(fitExplorable);
  document.body.classList.remove("measuring");
  await typesetNotes();
  await Reveal.initialize({
    width: 1280, height: 720, margin: 0, center: false, transition: "none", hash: true,
    slideNumber: "c/t", controlsTutorial: false, scrollActivationWidth: null, maxScale: 4, plugins: [RevealNotes],
  });
}

window.MathJax = {
  loader: { load: ["input/tex", "output/chtml", "a11y/assistive-mml"] },
  tex: { packages: { "[-]": ["noundefined"] } },
  chtml: { matchFontHeight: false, scale: 1.1 },
  startup: { typeset: false, pageReady: start },
};
