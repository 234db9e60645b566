// Keeps the panels, controls and readouts on one screen. A stage that is too tall or too narrow turns "tight":
// the controls close up, and go below or beside the panels, wherever those can be larger.
function keepInView(stage, picture, readouts) {
  const LEAST = 0.5, MOST = 1.2;
  // Where the controls go, and a slider's width in rem. A later layout must be clearly better to win.
  const LAYOUTS = [["below", 15], ["beside", 22], ["beside", 18], ["beside", 15], ["below", 12]];
  const panels = [...picture.children];
  // As tall as the screen and as wide as the stage. A browser's bars that slide away do not change it.
  const ruler = make(stage, "div", { class: "ruler" });
  const scaleOf = (svg) => svg.clientWidth / svg.viewBox.baseVal.width;
  const arrange = ({ place, width, size }) => {
    stage.className = `stage tight ${place}`;
    stage.style.setProperty("--slider", `${width}rem`);
    for (const svg of panels) svg.style.width = `${size * svg.viewBox.baseVal.width}px`;
  };
  // Readouts may gain a line as they change, or two in a narrow column.
  const foot = (place) => readouts.offsetTop + readouts.offsetHeight + (place === "beside" ? 34 : 17);
  // A slider's name and value share one line, and the value may gain a few digits.
  const cramped = ({ clientWidth, children: [name, value] }) => name.scrollWidth + value.scrollWidth + 30 > clientWidth;

  new ResizeObserver(() => {
    // The figure is hidden, or a slide lays it out.
    if (!stage.clientWidth) return;
    // A frame, as in a hosted notebook, takes its height from what it holds.
    const room = window === window.parent ? ruler.clientHeight : screen.availHeight;
    const broad = stage.clientWidth > 500;
    stage.className = "stage";
    for (const svg of panels) svg.removeAttribute("style");
    if (broad && foot() + 10 <= room) return;

    const tried = LAYOUTS.filter(([place]) => broad || place === "below").map(([place, width]) => {
      let size = LEAST;
      for (let step = (MOST - LEAST) / 2; step > 0.01; step /= 2) {
        arrange({ place, width, size: size + step });
        if ((place === "beside" ? picture.offsetHeight + 12 : foot()) <= room) size += step;
      }
      arrange({ place, width, size });
      const excess = Math.max(foot(place) - room, picture.offsetHeight - room, 0);
      const score = Math.min(...panels.map(scaleOf)) - excess / 25 - [...stage.querySelectorAll(".slider > div")].some(cramped);
      return { place, width, size, score };
    });
    arrange(tried.reduce((best, next) => (next.score > best.score + 0.02 ? next : best)));
    // Lettering shrinks less than the drawing does.
    for (const svg of panels) svg.style.fontSize = `${Math.min(Math.max(10.5 / scaleOf(svg), 13), 17)}px`;
  }).observe(ruler);
}
