// The address holds the view, so that a reload, Back and a link that is sent all show the same.

const DEFAULTS = { ...state };
const positions = new Map(items.map((item, index) => [item.id, index]).reverse());
const NAMED_BY_ID = ["chosen", "other", "like"];
const UNWRITTEN = ["stack", "isChosen"];

function address() {
  const changed = Object.keys(DEFAULTS).filter((key) => (key === "chosen" ? state.isChosen : state[key] !== DEFAULTS[key]) && !UNWRITTEN.includes(key));
  const written = changed.map((key) => [key, NAMED_BY_ID.includes(key) ? items[state[key]].id : state[key]]);
  return `#${new URLSearchParams(written)}`;
}

function stateInAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  const read = (key, text) => {
    if (NAMED_BY_ID.includes(key)) return positions.get(text);
    if (key === "sigma" || key === "threshold") return text >= 0 && text <= 1 ? Number(text) : undefined;
    if (key === "grouped") return text === "true";
    return typeof DEFAULTS[key] === "number" ? Math.abs(Math.trunc(text)) || undefined : text;
  };
  const value = (key) => (given.has(key) && !UNWRITTEN.includes(key) ? read(key, given.get(key)) : undefined) ?? DEFAULTS[key];
  const isChosen = positions.has(given.get("chosen")) || positions.has(given.get("other"));
  return { ...Object.fromEntries(Object.keys(DEFAULTS).map((key) => [key, value(key)])), isChosen };
}

let restoring = false;

function restore() {
  restoring = true;
  update(stateInAddress());
  restoring = false;
  if (!state.isChosen) return;
  document.querySelector("tr[aria-current=true]")?.scrollIntoView({ block: "nearest" });
  bringIntoView(byId("detail"));
}

// Opening something is a step that Back undoes. Typing, sliding and arrow keys are not.
let opened = "";
views.push([Object.keys(DEFAULTS), () => {
  const now = `${state.isChosen && state.chosen} ${state.other}`;
  if (!restoring) history[now === opened || isStepping ? "replaceState" : "pushState"](null, "", address());
  opened = now;
}]);
addEventListener("popstate", restore);
restore();
