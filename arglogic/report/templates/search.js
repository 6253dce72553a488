// Which arguments the search and the filters leave.

// One spelling for each connective, with no brackets or spaces.
const SPELLINGS = [
  [/\|-|\|=|⊨|∴|\\vdash|\btherefore\b/g, "⊢"],
  [/<-+>|<=>|[⇔≡⟷⟺]|\\(?:leftrightarrow|iff|equiv)|\biff\b/g, "↔"],
  [/-+>|=>|[⇒⊃⟶⟹]|\\(?:rightarrow|implies|to|supset)|\bimplies\b/g, "→"],
  [/&+|\/\\|[•·^]|\\(?:land|wedge)|\band\b/g, "∧"],
  [/\|+|\\\/|\\(?:lor|vee)|\bor\b|\bv\b/g, "∨"],
  [/[~∼−]|!(?!=)|\\(?:neg|lnot)|\bnot\b/g, "¬"],
  [/\\oplus|\bxor\b/g, "⊕"], [/\\?forall/g, "∀"], [/\\?exists/g, "∃"], [/≤/g, "<="], [/≥/g, ">="], [/≠/g, "!="],
  [/[\s()[\]{},;.:"]/g, ""],
];
const signsOf = (text) => SPELLINGS.reduce((done, [from, to]) => done.replace(from, to), text.toLowerCase());

const searchable = new Map(items.map((item) => {
  const graph = data.graphs[item.graph];
  const statements = graph ? graph.texts.filter((_, node) => graph.kinds[node] === "I") : [];
  const words = [item.id, item.text, item.form, item.fault, item.premises, item.conclusion, [...item.labels], statements, graph?.titles];
  return [item, { words: words.flat(2).join(" ").toLowerCase(), signs: isFormal(item) ? signsOf(wording(item)) : "" }];
}));
const statusesInUse = new Set(items.map((item) => item.status));
const labelNames = [...new Set(items.flatMap((item) => [...item.labels.keys()]))].sort((a, b) => b.length - a.length);

// Takes each "name: value" out of a query. A value may have spaces, so the longest that some argument has counts.
function takeLabels(query) {
  const tests = [];
  let rest = ` ${query.toLowerCase().replace(/\s+/g, " ")} `;
  for (const name of labelNames) {
    const valueOf = (item) => item.labels.get(name)?.toLowerCase().replace(/\s+/g, " ");
    const [before, ...following] = rest.split(` ${name.toLowerCase()}:`);
    const values = [];
    rest = before;
    for (const text of following.map((part) => `${part.trim()} `)) {
      const known = [...new Set(items.map(valueOf))].filter((value) => value && [" ", ", "].some((end) => text.startsWith(value + end)));
      values.push(known.sort((a, b) => b.length - a.length)[0] ?? text.split(" ")[0]);
      rest += ` ${text.slice(values.at(-1).length).replace(/^,/, "")}`;
    }
    // One label with two values finds either.
    if (values.length) tests.push((item) => values.some((value) => (value ? valueOf(item) === value : item.labels.has(name))));
  }
  return [tests, rest.trim()];
}

// The input may have had > for a conditional, and - for a negation.
function formulaIn(text) {
  const signs = signsOf(text);
  const spellings = [signs, signs.replace(/<>/g, "↔").replace(/>(?!=)/g, "→").replace(/-/g, "¬")];
  const isFound = (spelling) => /[⊢↔→∧∨¬⊕∀∃<>=]/.test(spelling) && items.some((item) => searchable.get(item).signs.includes(spelling));
  return spellings.find(isFound);
}

function testFor(query) {
  const [tests, rest] = takeLabels(query);
  // The name of a status stands for that status, or "valid" would find "invalid".
  const byKind = groupBy(rest.split(/\s+/), (word) => statusesInUse.has(word));
  const [statuses, words] = [byKind.get(true) ?? [], byKind.get(false) ?? []];
  const formula = formulaIn(words.join(" "));
  tests.push((item) => statuses.every((status) => item.status === status));
  if (formula) tests.push((item) => searchable.get(item).signs.includes(formula));
  else tests.push((item) => words.every((word) => searchable.get(item).words.includes(word)));
  return (item) => tests.every((test) => test(item));
}

let sought = {};

function matchesFilter(item) {
  if (sought.query !== state.query) sought = { query: state.query, test: testFor(state.query) };
  return ["status", "fault", "like"].every((key) => state[key] === null || item[key] === state[key]) && sought.test(item);
}
