// Lay each paper out on sheets of its own, once the mathematics has its size. A browser
// numbers the pages of a whole file, and only some can repeat a name on each.
function layOut(article) {
  const [header, ...sections] = article.children;
  const sheets = [];
  const begin = () => {
    const sheet = document.createElement("div");
    sheet.className = "sheet";
    sheet.append(header.cloneNode(true));
    article.before(sheet);
    sheets.push(sheet);
  };
  // Add to the last sheet, unless that would overfill it.
  const fits = (block) => {
    const sheet = sheets.at(-1);
    sheet.append(block);
    if (sheet.scrollHeight <= sheet.clientHeight + 1) return true;
    block.remove();
    return false;
  };

  begin();
  for (const section of sections) {
    if (fits(section)) continue;
    begin();
    if (fits(section)) continue;
    // Longer than a sheet: it starts where the last one ended only if that is the title.
    if (section === sections[1] && sheets.length === 2) sheets.pop().remove();
    for (const block of [...section.children]) {
      if (fits(block)) continue;
      begin();
      if (!fits(block)) sheets.at(-1).append(block);
    }
  }
  article.remove();
  sheets.forEach((sheet, index) => {
    const number = document.createElement("span");
    number.textContent = `Page ${index + 1} of ${sheets.length}`;
    sheet.firstChild.append(number);
  });
}

window.MathJax = {
  startup: {
    pageReady: () =>
      MathJax.startup.defaultPageReady().then(() => {
        const articles = [...document.querySelectorAll("article")];
        // Hidden, the papers that are still to come cost nothing to measure.
        articles.forEach((article) => (article.hidden = true));
        articles.forEach(layOut);
      }),
  },
};
