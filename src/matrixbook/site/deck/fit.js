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

function fitsInColumns(body, size) {
  body.classList.add("columns");
  const fits = fitsAt(body, size) && all("p, div, li", body).every((box) => box.scrollWidth <= box.clientWidth + 1);
  return body.classList.toggle("columns", fits);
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
  const blocks = [...body.children].filter((block) => !block.matches(".again"));
  const tallest = blocks.reduce((a, b) => (b.offsetHeight > a.offsetHeight ? b : a));
  const half = tallest.offsetHeight > 0.6 * body.scrollHeight && halve(tallest);
  if (half) return [half, ...blocks.slice(blocks.indexOf(tallest) + 1)];
  // A set-up stays with what it sets up, and a problem with its first step.
  const cost = (block) =>
    (block.previousElementSibling.matches(".setup, .problem") ? 250 : 0) +
    Math.abs(block.offsetTop - body.scrollHeight / 2) +
    (block.matches("div.math, table, ol, ul") || /^[a-z]/.test(block.textContent) ? 250 : 0);
  const best = blocks.slice(1).sort((a, b) => cost(a) - cost(b))[0];
  return best ? blocks.slice(blocks.indexOf(best)) : [];
}

function fitText(slide) {
  const body = slide.querySelector(".body");
  // A class needs the whole of a question in view.
  const sizes = slide.matches(".try-it") ? [...SIZES, 24, 22, 20] : SIZES;
  const inColumns = (size) => slide.matches(".try-it") && size < 30 && fitsInColumns(body, size);
  if (sizes.some((size) => fitsAt(body, size) || inColumns(size))) return;
  const problem = body.querySelector(".problem, .again");
  const rest = body.children.length ? cut(body) : [];
  if (!rest.length) {
    // One block is left. It gives up the repeated problem, and then comes apart.
    const group = body.querySelector(".again") ?? body.querySelector(":scope > :is(.fragment, .step, .problem, .setup)");
    if (group) {
      group.replaceWith(...(group.matches(".again") ? [] : group.children));
      return fitText(slide);
    }
    for (let size = sizes.at(-1) - 1; size > 8 && !fitsAt(body, size); size--);
    return;
  }
  const next = slide.cloneNode(true);
  next.classList.add("continued");
  next.removeAttribute("id");
  rest[0].classList.remove("fragment"); // The press that turns the slide shows it.
  rest[0].classList.toggle("step", rest[0].matches("div:not([class*=math], .setup, .problem)"));
  const again = problem && !rest.includes(problem) && problem.offsetHeight < 230 ? [problem.cloneNode(true)] : [];
  again.forEach((copy) => (copy.className = "setup again"));
  next.querySelector(".body").replaceChildren(...again, ...rest);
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

// An explorable's answer is a fold, which the next press opens.
function openOnPress(fold) {
  const press = Object.assign(document.createElement("span"), { className: "fragment" });
  fold.closest("section").append(press);
  new MutationObserver(() => (fold.open = press.matches(".visible"))).observe(press, { attributeFilter: ["class"] });
}

// The core and the appendix are counted apart: 12 / 60, and then A3 / A35.
function slideNumber(slide = all("section")[0]) {
  const further = "appendix" in slide.dataset, letter = further ? "A" : "";
  const part = all(".slides > section").filter((each) => "appendix" in each.dataset === further);
  return [`${letter}${part.indexOf(slide) + 1} / ${letter}${part.length}`];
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
  all(".explorable figcaption details").forEach(openOnPress);
  document.body.classList.remove("measuring");
  await typesetNotes();
  await Reveal.initialize({
    width: 1280, height: 720, margin: 0, center: false, transition: "none", hash: true,
    slideNumber, controlsTutorial: false, scrollActivationWidth: null, maxScale: 4, plugins: [RevealNotes],
  });
}

window.MathJax = {
  loader: { load: ["input/tex", "output/chtml", "a11y/assistive-mml"] },
  tex: { packages: { "[-]": ["noundefined"] } },
  chtml: { matchFontHeight: false, scale: 1.1 },
  startup: { typeset: false, pageReady: start },
};
