// The table of arguments.

byId("status-column").hidden = !items[0].status;

// The rows' arguments may have several values for one label.
function labelsOf(members) {
  const values = groupBy(members.flatMap((index) => [...items[index].labels]), ([name]) => name);
  const label = ([name, found]) => `${name}: ${clipped([...new Set(found.map(([, value]) => value))].join(", "), 40)}`;
  return [...values].map(label).join(" · ");
}

function row(members) {
  const item = items[members[0]];
  return element("tr", { "aria-current": members.includes(state.chosen), onclick: () => choose(members[0]) },
    element("td", {}, element("button", { type: "button", class: "link" }, item.id),
      members.length > 1 && element("div", { class: "quiet small" }, `+ ${amount(members.length - 1)} equivalent`)),
    element("td", {},
      element("div", { class: isFormal(item) ? "formula" : "" }, clipped(wording(item), 220)),
      element("div", { class: "quiet small labels" }, clipped(labelsOf(members), 200))),
    item.status && element("td", {}, statusBadge(item)));
}

view([...FILTERS, "grouped", "shown", "chosen"], () => {
  const rows = new Map();
  items.forEach((item, index) => {
    // Equivalent arguments can differ in status, if one of them repeats a premise.
    const key = state.grouped ? `${item.group} ${item.status}` : index;
    if (matchesFilter(item)) (rows.get(key) ?? rows.set(key, []).get(key)).push(index);
  });
  // The chosen argument has its row, however far down that is.
  const shown = [...rows.values()].filter((members, position) => position < state.shown || (state.isChosen && members.includes(state.chosen)));
  byId("rows").replaceChildren(...shown.map(row));
  byId("shown").textContent = rows.size ? `${amount(shown.length)} of ${counted(rows.size, "row")}.` : "Nothing matches.";
  const matching = [...rows.values()].flat().length;
  byId("matching").textContent = `${amount(matching)} of ${counted(items.length, "argument")} match.`;
  byId("narrowed").hidden = FILTERS.every((key) => [null, ""].includes(state[key]));
  byId("more").hidden = rows.size <= state.shown;
});

bind("search", "query", "value", String, { shown: PAGE });
bind("grouped", "grouped", "checked", Boolean);
byId("widen").onclick = () => update({ status: null, fault: null, like: null, query: "" });
byId("more").onclick = () => update({ shown: state.shown + 4 * PAGE });
