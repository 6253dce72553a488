// The data, and what the reader has chosen.

const data = JSON.parse(document.getElementById("data").textContent);
const items = data.arguments;

// Okabe and Ito's colours, which colour-blind readers can tell apart. Marks and shapes say the same again.
const PALETTE = ["#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9", "#7b52ab", "#999999"];
const STATUSES = new Map([
  ["valid", { mark: "✓", style: 2 }],
  ["redundant", { mark: "≈", style: 1 }],
  ["invalid", { mark: "✗", style: 3 }],
  ["inconsistent", { mark: "⊥", style: 4 }],
  ["undecided", { mark: "…", style: 7 }],
  ["accepted", { mark: "✓", style: 2 }],
  ["rejected", { mark: "✗", style: 3 }],
  ["open", { mark: "?", style: 1 }],
]);

const PAGE = 50;
const FILTERS = ["status", "fault", "like", "query"];
const state = {
  sigma: data.sigma, threshold: 0.1, colourBy: 0, chosen: 0, isChosen: false, other: null, stack: null,
  status: null, fault: null, like: null, query: "", grouped: true, shown: PAGE,
};
const views = [];

function update(changes) {
  Object.assign(state, changes);
  for (const [keys, draw] of views) if (keys.some((key) => key in changes)) draw();
}

function view(keys, draw) {
  views.push([keys, draw]);
  draw();
}

const amount = (count) => count.toLocaleString("en");
const clipped = (text, length) => (text.length > length ? `${text.slice(0, length)}…` : text);
const statusColour = (status) => `--colour: ${PALETTE[STATUSES.get(status).style]}`;
const isFormal = (item) => !item.english && !item.text;

function statusBadge({ status, caveats }) {
  if (!status) return "";
  const label = `${STATUSES.get(status).mark} ${status}${caveats ? " *" : ""}`;
  return element("span", { class: "status", style: statusColour(status), title: caveats ? "with caveats" : "" }, label);
}

function wording(item) {
  const premises = item.premises.map(([text]) => text);
  const conclusion = item.conclusion.map(([text]) => text);
  if (isFormal(item)) return `${premises.join(", ")} ⊢ ${conclusion}`;
  // A reader may add a premise that the graph does not have.
  const own = (text) => data.graphs[item.graph]?.texts.includes(text);
  if (item.claim) return [item.claim, ...new Set(premises.filter(own))].join(" ");
  return item.text ?? [...new Set([...premises, ...conclusion])].join(" ");
}

const groups = new Map();
items.forEach((item, index) => {
  Object.assign(item, { premises: item.premises ?? [], conclusion: item.conclusion ?? [], pairs: [] });
  item.labels = new Map(Object.entries(item.labels ?? {}));
  if (!groups.has(item.group)) groups.set(item.group, []);
  groups.get(item.group).push(index);
});

const asTerm = ([value, shared, total, matches = [], examples = [], links = []]) =>
  ({ value, shared, total, matches, examples, links });
const pairs = data.pairs.map(([a, b, premises, conclusions]) => {
  const pair = { a, b, premises: asTerm(premises), conclusions: asTerm(conclusions) };
  items[a].pairs.push(pair);
  items[b].pairs.push(pair);
  return pair;
});

const score = (pair) => state.sigma * pair.premises.value + (1 - state.sigma) * pair.conclusions.value;

const partner = (pair, index) => (pair.a === index ? pair.b : pair.a);

// The page holds every pair that is among the nearest at any σ of the slider, so this list is the true one.
function nearestPairs(index) {
  const ranked = items[index].pairs.filter((pair) => score(pair) > 0);
  ranked.sort((a, b) => score(b) - score(a) || partner(a, index) - partner(b, index));
  return ranked.slice(0, data.nearest);
}

let isStepping = false;

// Without `reveal` it is a step with an arrow key.
function choose(index, { reveal = true } = {}) {
  isStepping = !reveal;
  update({ chosen: index, isChosen: true, other: null });
  isStepping = false;
  const detail = byId("detail");
  detail.scrollTop = 0;
  if (!reveal) return;
  detail.focus({ preventScroll: true });
  bringIntoView(detail);
}

// On a narrow screen the panels stand one below another, so what changes may be far away.
function bringIntoView(node) {
  if (getComputedStyle(byId("detail")).position === "static") node.scrollIntoView({ block: "start" });
}

// A control shows one value of the state, however that came to change.
function bind(id, key, property, read, more = {}) {
  const control = byId(id);
  control.oninput = () => update({ [key]: read(control[property]), ...more });
  view([key], () => {
    if (control[property] !== String(state[key])) control[property] = state[key];
  });
}
