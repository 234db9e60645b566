const count = data.tokens[0].length;

explore({
  panels: [{ x: [-0.3, 1.15], y: [-count, 0], bare: true, wide: true, aspect: 0.4 }],
  controls: {
    prompt: choice("Prompt", data.prompts[0], data.prompts),
    T: slider("Temperature", 1, { min: 0.05, max: 3, step: 0.05 }),
    k: slider("Tokens kept, k", count, { min: 1, max: count }),
  },
  draw({ prompt, T, k }, plot) {
    const which = data.prompts.indexOf(prompt), z = data.logits[which];
    const weights = z.map((value, i) => (i < k ? Math.exp((value - z[0]) / T) : 0));
    const q = scale(1 / sum(weights), weights);
    plot.line([[0, 0], [0, -count]], { color: GREY, width: 1 });
    data.tokens[which].forEach((token, i) => {
      plot.text([0, -i - 0.5], token, { color: i < k ? INK : GREY, anchor: "end", dx: -7 });
      plot.rect([0, -i - 0.15], [q[i], -i - 0.85], { opacity: 0.8 });
      plot.text([q[i], -i - 0.5], i < k ? q[i].toFixed(2) : "dropped", { color: GREY, size: 12, anchor: "start", dx: 5 });
    });
    return { logits: z, "chance of the favourite": q[0] };
  },
});
