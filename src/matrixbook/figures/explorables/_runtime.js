// Or, after Back, a browser restores the controls and not the drawing.
const FORGET = { autocomplete: "off" };

// Turns a description of a figure into panels, controls and readouts.
function explore({ panels, controls, draw }) {
  const poster = figure.querySelector(".poster");
  figure.querySelector(".stage")?.remove();
  const stage = make(figure, "div", { class: "stage", "data-lm-suppress-shortcuts": true });
  poster.after(stage);
  const picture = make(stage, "div", { class: "panels", role: "group", "aria-label": poster.alt });
  // Readouts change size, so they come last, where that moves no control.
  const bar = make(stage, "div", { class: "controls" });
  const readouts = make(stage, "div", { class: "readouts", role: "status" });
  const plots = panels.map((panel) => panel.mount?.(picture) ?? makePlot(picture, panel));
  const start = Object.fromEntries(Object.entries(controls).map(([key, control]) => [key, control.value]));

  const widgets = Object.entries(controls).map(([key, control]) => {
    const get = () => figure.state[key];
    const show = control.mount({ bar, plots, get, set: (value) => figure.update({ [key]: value }) });
    return () => show(get());
  });
  make(bar, "button", { type: "button" }, "Reset").onclick = () => {
    plots.forEach((plot) => plot.reset?.());
    figure.update(start);
  };

  figure.update = (changes) => {
    figure.state = { ...figure.state, ...changes };
    plots.forEach((plot) => plot.clear());
    readouts.replaceChildren();
    for (const [label, value] of Object.entries(draw(figure.state, ...plots))) {
      const item = make(readouts, "span", {}, `${label} `);
      make(item, "output", { "data-label": label, "aria-live": "off" }, format(value));
    }
    plots.forEach((plot) => plot.finish?.());
    widgets.forEach((show) => show());
  };
  // Arrow keys would otherwise turn the page, or move to another cell.
  stage.addEventListener("keydown", (event) => event.key.startsWith("Arrow") && event.stopPropagation());
  figure.update(start);
  figure.classList.add("live");
  keepInView(stage, picture, readouts);
}

function format(value) {
  if (Array.isArray(value)) return `(${value.map(format).join(", ")})`;
  if (typeof value !== "number") return value;
  const size = Math.abs(value);
  if (!Number.isFinite(size)) return Number.isNaN(size) ? "undefined" : value > 0 ? "∞" : "−∞";
  if (size < 1e-12) return "0";
  const text = size < 1e-3 || size >= 1e7 ? value.toExponential(2) : value === +value.toFixed(2) ? `${value}` : value.toFixed(size < 0.1 ? 4 : size < 100 ? 3 : 1);
  return text.replaceAll("-", "−");
}

function slider(label, value, { min, max, step = 1, show = String }) {
  const mount = ({ bar, get, set }) => {
    const row = make(bar, "div", { class: "slider" });
    const heading = make(row, "div", { "aria-hidden": true });
    make(heading, "span", {}, label);
    const shown = make(heading, "b");
    // A finger cannot pick one of hundreds of steps. A keyboard has its arrow keys.
    const nudge = (sign, word, steps) => {
      const button = make(row, "button", { type: "button", tabindex: -1, "aria-label": `${label}: ${word}` }, sign);
      button.onclick = () => (input.stepUp(steps), set(+input.value));
    };
    nudge("−", "less", -1);
    const input = make(row, "input", { type: "range", min, max, step, "aria-label": label, ...FORGET });
    nudge("+", "more", 1);
    // A browser moves the thumb as soon as a finger lands. Hold that back until it proves a tap or a sideways drag.
    let finger, held;
    input.addEventListener("touchstart", (event) => (finger = event.changedTouches[0]), { passive: true });
    for (const end of ["touchend", "touchcancel"]) input.addEventListener(end, () => (finger = null));
    input.onpointermove = ({ clientX, clientY }) => {
      if (finger && Math.abs(clientX - finger.clientX) > Math.max(6, Math.abs(clientY - finger.clientY))) finger = held = null;
    };
    input.onpointerdown = () => (held = null);
    input.onpointerup = () => held && set(+held);
    input.oninput = () => {
      held = finger && input.value;
      if (finger) input.value = get();
      else set(+input.value);
    };
    return (now) => {
      input.value = now;
      input.ariaValueText = shown.textContent = show(now);
    };
  };
  return { value, mount };
}

function choice(label, value, options) {
  const mount = ({ bar, set }) => {
    const select = make(make(bar, "label", {}, label), "select", FORGET);
    for (const option of options) make(select, "option", {}, option);
    select.onchange = () => set(select.value);
    return (now) => (select.value = now);
  };
  return { value, mount };
}

function field(label, value, { length = 24 } = {}) {
  const mount = ({ bar, set }) => {
    const input = make(make(bar, "label", {}, label), "input", { type: "text", maxlength: length, spellcheck: false, ...FORGET });
    if (length > 24) input.style.width = "14rem";
    input.oninput = () => set(input.value);
    return (now) => input.value === now || (input.value = now);
  };
  return { value, mount };
}

// A point to drag. It snaps to multiples of `step`, so that exact cases can be hit.
function handle(label, value, { panel = 0, color = BLUE, step = 0.1 } = {}) {
  const mount = ({ plots, set, get }) => {
    const plot = plots[panel];
    const knob = make(plot.svg, "g", { class: "handle", tabindex: 0, role: "application", "aria-roledescription": "point, moved with the arrow keys" });
    // Its reach is partly a stroke, which stays wide enough for a finger when the panel shrinks.
    make(knob, "circle", { r: 11, fill: "transparent", stroke: "transparent", "stroke-width": 24, "vector-effect": "non-scaling-stroke" });
    make(knob, "circle", { class: "halo", r: 11, fill: color, "fill-opacity": 0.2, stroke: color });
    const snap = (v, [low, high]) => +(step * Math.min(Math.floor(high / step), Math.max(Math.ceil(low / step), Math.round(v / step)))).toFixed(10);
    const move = ([a, b]) => set([snap(a, plot.x), snap(b, plot.y)]);
    knob.onpointerdown = (event) => knob.setPointerCapture(event.pointerId);
    knob.onpointermove = (event) => knob.hasPointerCapture(event.pointerId) && move(plot.fromScreen(event));
    // Browsers ignore touch-action inside an svg, and would scroll the page instead.
    knob.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
    knob.onkeydown = (event) => {
      const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[event.key];
      if (!way) return;
      event.preventDefault();
      move(add(get(), scale(event.shiftKey ? 5 * step : step, way)));
    };
    return (now) => {
      knob.setAttribute("transform", `translate(${plot.px(now)})`);
      knob.setAttribute("aria-label", `${label} at ${now.join(", ")}`);
    };
  };
  return { value, mount };
}
