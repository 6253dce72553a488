// What a reader needs first: how many are valid, the commonest faults, and the groups of like arguments.

const doubted = items.filter((item) => item.caveats).length;
byId("summary").textContent = [
  counted(items.length, "argument") + (groups.size < items.length ? `, ${amount(groups.size)} up to equivalence.` : "."),
  doubted && `${counted(doubted, "verdict")} with caveats, marked *.`,
  !items[0].status && "A model judged which clauses say the same, so there are similarities and no verdicts.",
].filter(Boolean).join(" ");

// A button that narrows the list to the arguments with this value, or widens it again.
function filterButton(key, value, count, label, style = "") {
  const toggle = () => {
    update({ [key]: state[key] === value ? null : value, shown: PAGE });
    const isOutOfSight = byId("rows").getBoundingClientRect().top > innerHeight - 100;
    if (state[key] !== null && isOutOfSight) byId("list").scrollIntoView({ block: "start" });
  };
  const button = element("button", { type: "button", style, onclick: toggle }, element("b", {}, amount(count)), label);
  view([key], () => button.setAttribute("aria-pressed", state[key] === value));
  return button;
}

function commonest(key, most) {
  const found = [...groupBy(items.filter((item) => item[key] !== undefined), (item) => item[key])];
  return found.map(([value, members]) => [value, members.length]).sort((a, b) => b[1] - a[1]).slice(0, most);
}

const statusCounts = new Map(commonest("status", STATUSES.size));
for (const [status, { mark }] of STATUSES) {
  if (!statusCounts.has(status)) continue;
  byId("statuses").append(filterButton("status", status, statusCounts.get(status), `${mark} ${status}`, statusColour(status)));
}

const gist = ({ conclusion, text }) => clipped(conclusion.map(([words]) => words).join("; ") || text || "", 110);
for (const [id, buttons] of [
  ["faults", commonest("fault", 5).map(([fault, count]) => filterButton("fault", fault, count, fault))],
  ["likes", commonest("like", 8).map(([first, count]) => filterButton("like", first, count, `like ${items[first].id}: ${gist(items[first])}`))],
]) {
  byId(id).append(...buttons);
  byId(id).hidden = !buttons.length;
}
byId("findings").hidden = byId("faults").hidden && byId("likes").hidden;
