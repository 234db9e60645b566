function drawValues(plot, values, centre, spread) {
  plot.rect([centre - spread, 0.3], [centre + spread, 5.7], { color: GOLD, opacity: 0.2 });
  plot.line([[centre, 0.3], [centre, 5.7]], { width: 1.5 });
  plot.text([centre, 6.15], "mean");
  values.forEach((value, i) => {
    plot.line([[centre, 5 - i], [value, 5 - i]], { color: ORANGE });
    plot.dot([value, 5 - i], { r: 5 });
  });
}

const strip = { y: [0, 6.7], aspect: 0.6, ytick: () => "", xtick: format };

explore({
  panels: [
    { ...strip, x: [-5, 20], title: "the five values" },
    { ...strip, x: [-3, 3], title: "standardised" },
  ],
  controls: {
    last: slider("Last value", 7, { min: 0, max: 10, step: 0.5 }),
    times: slider("Multiply all by", 1, { min: 0.25, max: 1.5, step: 0.25 }),
    shift: slider("Then add", 0, { min: -4, max: 4, step: 0.5, show: format }),
  },
  draw({ last, times, shift }, left, right) {
    const values = [2, 4, 6, 6, last].map((value) => value * times + shift);
    const centre = mean(values), deviations = values.map((value) => value - centre);
    const spread = norm(deviations) / Math.sqrt(values.length - 1);
    const standardised = scale(1 / spread, deviations);
    drawValues(left, values, centre, spread);
    drawValues(right, standardised, 0, 1);
    return { values, mean: centre, "standard deviation": spread, standardised };
  },
});
