const longest = Math.max(...data.tokens.map((tokens) => tokens.length));
const labels = data.texts.map((text) => `${text.split(" ").slice(0, 4).join(" ")} …`);
const banks = data.tokens.map((tokens) => tokens.indexOf("bank"));
const after = Math.max(...data.tokens.map((tokens, i) => tokens.length - 1 - banks[i]));
const relative = (offset) => (offset === 0 ? "bank" : `${Math.abs(offset)} ${offset < 0 ? "before" : "after"} bank`);

explore({
  panels: [{ x: [-0.28, 1.12], y: [-longest, 0], bare: true, wide: true, aspect: 0.68 }],
  controls: {
    sentence: choice("Sentence", labels[0], labels),
    head: slider("Head", 4, { min: 0, max: 11 }),
    // Counted from bank, so that a change of sentence cannot put another word in its place.
    offset: slider("Who asks", 0, { min: -Math.max(...banks), max: after, show: relative }),
  },
  draw({ sentence, head, offset }, plot) {
    const which = labels.indexOf(sentence), tokens = data.tokens[which];
    const asker = banks[which] + offset, exists = asker >= 0 && asker < tokens.length;
    const weights = exists ? data.weights[which][head][asker] : tokens.map(() => 0);
    plot.line([[0, 0], [0, -tokens.length]], { color: GREY, width: 1 });
    tokens.forEach((token, j) => {
      plot.text([0, -j - 0.5], j === asker ? `▸ ${token}` : token, { color: j === asker ? ORANGE : INK, anchor: "end", dx: -7 });
      plot.rect([0, -j - 0.15], [weights[j], -j - 0.85], { opacity: 0.8 });
      if (weights[j] >= 0.05) plot.text([weights[j], -j - 0.5], weights[j].toFixed(2), { color: GREY, size: 12, anchor: "start", dx: 5 });
    });
    if (!exists) {
      plot.text([0.55, -tokens.length / 2], "This sentence has no token there.", { color: ORANGE });
      return { from: "no token", "most to": "none", weight: 0 };
    }
    const weight = Math.max(...weights);
    return { from: tokens[asker], "most to": tokens[weights.indexOf(weight)], weight };
  },
});
