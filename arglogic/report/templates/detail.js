// The chosen argument: its statements, its verdict, its graph, and its trace with each neighbour.

const decimal = (number) => String(Number(number.toPrecision(3)));
const heading = (text) => element("h3", {}, text);
const notes = (texts = [], kind = "") => texts.map((text) => element("p", { class: `note ${kind}` }, text));
const section = (title, nodes) => (nodes.length ? [heading(title), ...nodes] : []);
const jump = (index) => element("button", { type: "button", class: "link", onclick: () => choose(index) }, items[index].id);

function statement(item, [text, aside], mark, kind) {
  const note = aside && element("div", { class: "quiet small" }, item.english ? `read as: ${aside}` : aside);
  const words = element("div", {}, element("div", { class: isFormal(item) ? "formula" : "" }, text), note);
  return element("div", { class: `statement ${kind}` }, element("span", {}, mark), words);
}

// Two columns of boxes, with a curve for each pair in `joins` once the page has laid them out.
function sides(left, right, joins) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const node = element("div", { class: "sides" }, element("div", {}, left), element("div", {}, right), svg);
  new ResizeObserver(() => {
    const origin = node.getBoundingClientRect();
    const edge = (box, side) => {
      const bounds = box.getBoundingClientRect();
      return [bounds[side] - origin.left, bounds.top + bounds.height / 2 - origin.top];
    };
    svg.replaceChildren(...joins.map(([from, to]) => {
      const [[x1, y1], [x2, y2]] = [edge(from, "right"), edge(to, "left")];
      const bend = x2 - 22;
      const path = document.createElementNS(svg.namespaceURI, "path");
      path.setAttribute("d", `M${x1},${y1}C${bend},${y1} ${bend},${y2} ${x2},${y2}`);
      return path;
    }));
  }).observe(node);
  return node;
}

function overlap(pair, part, term) {
  const flipped = pair.a !== state.chosen; // the chosen argument is always A
  const isWeighted = data.unit === "by weight" && part === "premises";
  const matches = term.matches.map((match) => (flipped ? [...match].reverse() : match));
  const columns = (flipped ? [pair.b, pair.a] : [pair.a, pair.b]).map((index, side) =>
    items[index][part].map(([text, aside], position) => {
      const partners = matches.filter((match) => match[side].includes(position)).flatMap((match) => match[1 - side]);
      const names = [...new Set(partners)].map((partner) => `${"BA"[side]}${partner + 1}`).join(", ");
      const label = `${"AB"[side]}${position + 1}${names && ` ${term.links.length || isWeighted ? "≈" : "="} ${names}`}${aside === "inferred" ? ", inferred" : ""}`;
      const kind = `box ${names && "joined"} ${isFormal(items[index]) ? "formula" : ""}`;
      return element("div", { class: kind }, element("small", {}, label), items[index].english ? aside : text);
    }));
  const joins = matches.flatMap(([ours, theirs]) => ours.flatMap((i) => theirs.map((j) => [columns[0][i], columns[1][j]])));
  const named = (name) => (flipped && name[0] !== "“" ? (name[0] === "A" ? "B" : "A") + name.slice(1) : name);
  const shared = term.examples.map((number) => `Both ${isWeighted ? "are near" : "give"} ${data.examples[number]}`);
  const judged = term.links.map(([from, to, chance, reason]) => `${named(from)} entails ${named(to)} (${chance}) ${reason}`);
  const more = shared.length && !judged.length && !isWeighted && term.shared !== shared.length ? ["and more"] : [];
  if (!term.total) more.push("Neither has any, which counts as full agreement.");
  const orNone = (boxes) => (boxes.length ? boxes : [element("div", { class: "box quiet" }, "none")]);
  return [sides(...columns.map(orNone), joins), ...[...shared, ...more, ...judged].map((text) => element("p", { class: "small" }, text))];
}

function trace(pair, other) {
  const { premises, conclusions } = pair;
  const share = (term) => (term.total ? `${amount(term.shared)}/${amount(term.total)}` : "1");
  const sum = `${decimal(state.sigma)} × ${share(premises)} + ${decimal(1 - state.sigma)} × ${share(conclusions)} = `;
  return element("div", { class: "trace" },
    element("p", { class: "arithmetic" }, sum, element("b", {}, decimal(score(pair)))),
    element("p", { class: "quiet small" }, `A is ${items[state.chosen].id}, and B is `, jump(other), "."),
    heading(`Premises: ${amount(premises.shared)} shared of ${amount(premises.total)}`),
    overlap(pair, "premises", premises),
    heading(`Conclusions: ${amount(conclusions.shared)} shared of ${amount(conclusions.total)} ${data.unit}`),
    overlap(pair, "conclusion", conclusions));
}

function neighbours() {
  // The pair that is open stays so, even at a weight where it is no longer among the nearest.
  const opened = items[state.chosen].pairs.filter((pair) => partner(pair, state.chosen) === state.other);
  return [...new Set([...nearestPairs(state.chosen), ...opened])].flatMap((pair) => {
    const other = partner(pair, state.chosen);
    const open = state.other === other;
    const toggle = () => {
      update({ other: open ? null : other });
      byId(`neighbour-${other}`).focus();
    };
    const gist = element("span", { class: "quiet small" }, ` ${clipped(wording(items[other]), 70)}`);
    const button = element("button", { type: "button", class: "neighbour", id: `neighbour-${other}`, "aria-expanded": open, onclick: toggle },
      element("span", {}, element("b", {}, items[other].id), gist),
      element("span", { class: "bar", style: `--share: ${100 * score(pair)}%` }),
      element("span", {}, score(pair).toFixed(2)));
    return open ? [button, trace(pair, other)] : [button];
  });
}

view(["chosen"], () => {
  const item = items[state.chosen];
  const same = groups.get(item.group).filter((index) => index !== state.chosen);
  const sameLinks = same.slice(0, 30).flatMap((index, position) => [position ? ", " : "", jump(index)]);
  const graph = data.graphs[item.graph];
  const hadFocus = byId("detail").contains(document.activeElement);
  const noProof = `None is shown: a report has proofs for up to ${data.mostWithProofs} arguments. Use arglogic verify --proof.`;
  byId("about").replaceChildren(...[
    element("h2", {}, `${item.id} `, statusBadge(item)),
    element("p", { class: "quiet small" }, [...item.labels].map(([name, value]) => `${name}: ${value}`).join(" · ")),
    item.text ? [element("p", {}, item.text), heading("Clauses")] : [],
    item.claim ? [element("p", {}, item.claim)] : [
      ...item.premises.map((row, position) => statement(item, row, position + 1, "")),
      ...item.conclusion.map((row) => statement(item, row, "∴", "conclusion")),
    ],
    section("Why", (item.reasons ?? []).map((reason) => element("p", {}, reason))),
    section("The debate", graph ? debate(graph) : notes(graph === null ? ["Its graph has too many nodes to draw."] : [])),
    section("Proof", [...(item.proof ? [proofLines(item.proof)] : []), ...notes(item.noProof ? [noProof] : item.proofNotes, "small")]),
    section(`It would follow with${item.repairs?.length > 1 ? " any one of" : ""}`, notes(item.repairs, "repair")),
    section("Caveats", notes(item.caveats, "caveat")),
    section("Assumed", notes(item.assumptions, "small")),
    section("Equivalent arguments", same.length ? [element("p", {}, sameLinks, same.length > 30 && `, and ${same.length - 30} more`)] : []),
  ].flat());
  if (hadFocus) byId("detail").focus({ preventScroll: true });
});

view(["chosen", "other", "sigma"], () => {
  const near = neighbours();
  const none = element("p", { class: "quiet" }, `No other argument has a similarity above 0 at σ = ${decimal(state.sigma)}.`);
  byId("neighbours").replaceChildren(...(near.length ? near : [none]));
  byId("weight").hidden = !items[state.chosen].pairs.length;
  byId("near-sigma-value").textContent = state.sigma.toFixed(2);
});
bind("near-sigma", "sigma", "value", Number);

byId("back").onclick = () => (document.querySelector("tr[aria-current=true] button") ?? byId("search")).focus();
byId("detail").onkeydown = (event) => {
  if (event.key === "Escape") byId("back").click();
};
