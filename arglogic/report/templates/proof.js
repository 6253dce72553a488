// A proof from the rows of its diagram, each with its formula in English.

// A long formula wraps between its margin and its rule.
function proofLines(rows) {
  const row = ([line, english]) => {
    const [, margin, formula, rule] = line.match(/^(\s*\d*[\s│├─]*)(.*?)(?: {2,}(\S.*))?$/);
    const said = element("span", {}, formula, english && element("small", { class: "quiet" }, english));
    return element("div", {}, element("span", {}, margin), said, element("span", { class: "rule" }, rule));
  };
  return element("div", { class: "lines" }, rows.map(row));
}
