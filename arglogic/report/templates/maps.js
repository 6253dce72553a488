// The two maps, their legend and their controls.

const VIRIDIS = ["#440154", "#3b528b", "#21918c", "#5ec962", "#d8c700"];
const SIDES = new Map([["pro", 0], ["con", 1], ["unclear", 7], ["none", 6]]);
const MARGIN = 18;
const SAME_PLACE = 4; // pixels
const isPlaced = (item) => item.pairs.length > 0; // one that is like no other has no place that means anything
const ink = () => getComputedStyle(document.body).color;

const columns = [
  ...(items[0].status ? [["status", (item) => item.status], ["form", (item) => item.form]] : []),
  ...[...new Set(items.flatMap((item) => [...item.labels.keys()]))].map((name) => [name, (item) => item.labels.get(name)]),
];

// A style for each argument, and the legend's entries.
function colouring() {
  const [name, valueOf] = columns[state.colourBy] ?? ["", () => "argument"];
  const values = items.map((item) => valueOf(item) ?? "none");
  const counts = new Map();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  const numbers = [...counts.keys()].filter((value) => value !== "none").map(Number).sort((a, b) => a - b);
  const styles = new Map();
  const style = (label, colour, shape) => styles.get(label) ?? styles.set(label, { label, colour, shape }).get(label);

  if (numbers.length > 7 && numbers.every(Number.isFinite)) {
    const step = (numbers.at(-1) - numbers[0]) / VIRIDIS.length || 1;
    const decimals = Math.min(20, Math.max(0, 1 - Math.floor(Math.log10(step))));
    const edge = (bin) => Number((numbers[0] + bin * step).toFixed(decimals));
    const bins = VIRIDIS.map((colour, bin) => style(`${edge(bin)} to ${edge(bin + 1)}`, colour, bin));
    const binOf = (value) => bins[Math.min(bins.length - 1, Math.floor((value - numbers[0]) / step))];
    return { each: values.map((value) => (value === "none" ? style(value, PALETTE[7], 7) : binOf(value))), styles };
  }
  const common = [...counts.keys()].sort((a, b) => counts.get(b) - counts.get(a)).slice(0, 7);
  common.forEach((value, rank) => {
    const fixed = name === "status" ? STATUSES.get(value)?.style : name === "inferred side" ? SIDES.get(value) : undefined;
    const number = fixed ?? rank;
    style(value, PALETTE[number], number);
  });
  return { each: values.map((value) => styles.get(value) ?? style("all others", PALETTE[7], 7)), styles };
}

function drawMark(context, x, y, radius, { colour, shape }) {
  // Corners and turn for: square, triangle, circle, diamond, downward triangle, pentagon, hexagon, circle.
  const [corners, turn] = [[4, 1], [3, 0], [16, 0], [4, 0], [3, 1], [5, 0], [6, 0], [16, 0]][shape];
  const reach = radius * (corners < 5 ? 1.3 : 1);
  context.beginPath();
  for (let corner = 0; corner < corners; corner++) {
    const angle = ((2 * corner + turn) * Math.PI) / corners;
    context.lineTo(x + reach * Math.sin(angle), y - reach * Math.cos(angle));
  }
  context.fillStyle = colour;
  context.fill();
}

function blankContext(canvas, width, height) {
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  const context = canvas.getContext("2d");
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}

let colours;
view(["colourBy"], () => {
  colours = colouring();
  byId("legend").replaceChildren(...[...colours.styles.values()].map((style) => {
    const swatch = element("canvas", { "aria-hidden": "true" });
    drawMark(blankContext(swatch, 14, 14), 7, 7, 5, style);
    return element("li", {}, swatch, style.label);
  }));
});

function scatter(canvas, offset, withEdges) {
  const place = ({ at }) => [
    MARGIN + at[offset] * (canvas.clientWidth - 2 * MARGIN),
    MARGIN + (1 - at[offset + 1]) * (canvas.clientHeight - 2 * MARGIN),
  ];

  function drawEdges(context, points, edges, colour, width) {
    Object.assign(context, { strokeStyle: colour, lineWidth: width });
    // One long translucent path is slow to paint, so they go in short ones.
    for (let start = 0; start < edges.length; start += 20) {
      context.beginPath();
      for (const { a, b } of edges.slice(start, start + 20)) {
        context.moveTo(...points[a]);
        context.lineTo(...points[b]);
      }
      context.stroke();
    }
  }

  // Each id goes beside its point, or lower down where another is in the way.
  function drawIds(context, points) {
    Object.assign(context, { globalAlpha: 1, fillStyle: ink(), font: "11px system-ui, sans-serif" });
    const taken = [];
    points.forEach(([x, y], index) => {
      if (!isPlaced(items[index])) return;
      const id = items[index].id.slice(0, 18);
      const width = context.measureText(id).width;
      const left = x > canvas.clientWidth / 2 ? x - width - 13 : x + 13;
      const step = y > canvas.clientHeight / 2 ? -12 : 12;
      while (taken.some(([from, to, at]) => from < left + width && left < to && Math.abs(at - y) < 12)) y += step;
      taken.push([left, left + width, y]);
      context.fillText(id, left, y + 4);
    });
  }

  // The arguments by the point that they share. Its number and its list both come from here.
  function stacks(isShown = matchesFilter) {
    const shown = items.flatMap((item, index) => (isPlaced(item) && isShown(item) ? [index] : []));
    const cell = (index) => place(items[index]).map((pixel) => Math.round(pixel / (2 * SAME_PLACE))).join();
    return [...groupBy(shown, cell).values()];
  }

  function drawCounts(context, points, radius) {
    Object.assign(context, { globalAlpha: 1, fillStyle: ink(), font: "10px system-ui, sans-serif" });
    const taken = [];
    for (const stack of stacks().filter(({ length }) => length > 1).sort((a, b) => b.length - a.length)) {
      const [x, y] = points[stack[0]];
      if (taken.some(([left, top]) => Math.abs(left - x) < 16 && Math.abs(top - y) < 10)) continue;
      taken.push([x, y]);
      context.fillText(stack.length, x + radius + 1, y - radius);
    }
  }

  function draw() {
    const context = blankContext(canvas, canvas.clientWidth, canvas.clientHeight);
    const points = items.map(place);
    const radius = Math.max(1.5, Math.min(6, 70 / Math.sqrt(items.length)));
    if (withEdges) {
      const nearest = new Set(items.flatMap((_, index) => nearestPairs(index)));
      const edges = [...nearest].filter((pair) => score(pair) >= state.threshold - 1e-9);
      byId("edge-count").textContent = counted(edges.length, "edge");
      drawEdges(context, points, edges, `rgba(125, 135, 150, ${edges.length > 1000 ? 0.08 : 0.4})`, 1);
      drawEdges(context, points, edges.filter(({ a, b }) => a === state.chosen || b === state.chosen), ink(), 1.5);
    }
    items.forEach((item, index) => {
      if (!isPlaced(item)) return;
      context.globalAlpha = matchesFilter(item) ? 0.9 : 0.1;
      drawMark(context, ...points[index], radius, colours.each[index]);
    });
    if (items.length <= 20) drawIds(context, points);
    else drawCounts(context, points, radius);
    if (!isPlaced(items[state.chosen])) return;
    Object.assign(context, { globalAlpha: 1, strokeStyle: ink(), lineWidth: 2 });
    context.beginPath();
    context.arc(...points[state.chosen], radius + 5, 0, 2 * Math.PI);
    context.stroke();
  }

  // The shown argument with the least cost, given its offset from a point.
  function closest([x, y], cost) {
    let best = [Infinity, null];
    items.forEach((item, index) => {
      const [itemX, itemY] = place(item);
      const value = cost(itemX - x, itemY - y);
      if (value < best[0] && isPlaced(item) && matchesFilter(item)) best = [value, index];
    });
    return best[1];
  }

  const around = (index) => stacks().find((stack) => stack.includes(index)) ?? [];

  function under({ offsetX, offsetY }) {
    const index = closest([offsetX, offsetY], (x, y) => (Math.hypot(x, y) < 20 ? Math.hypot(x, y) : Infinity));
    return index === null ? [] : around(index);
  }

  function open(found) {
    // All at the point are kept, since the filter may change.
    update({ stack: found.length > 1 ? stacks(() => true).find((stack) => stack.includes(found[0])) : null });
    if (found.length > 1) byId("stack").querySelector("button").focus();
    else if (found.length) choose(found[0]);
  }

  canvas.onmousemove = (event) => {
    const found = under(event);
    canvas.title = found.length > 1 ? counted(found.length, "argument") : (items[found[0]]?.id ?? "");
  };
  canvas.onclick = (event) => open(under(event));
  canvas.onkeydown = (event) => {
    if (event.key === "Enter") {
      event.preventDefault();
      open(around(state.chosen));
    }
    const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    if (!way) return;
    event.preventDefault();
    const ahead = (x, y) => x * way[0] + y * way[1];
    const next = closest(place(items[state.chosen]), (x, y) => (ahead(x, y) > 0 ? 2 * Math.hypot(x, y) - ahead(x, y) : Infinity));
    if (next !== null) choose(next, { reveal: false });
  };
  addEventListener("resize", draw);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);
  view(["colourBy", "chosen", ...FILTERS, ...(withEdges ? ["sigma", "threshold"] : [])], draw);
}

const unplaced = items.filter((item) => !isPlaced(item)).length;
for (const id of ["maps", "legend", "slider-note"]) byId(id).hidden = unplaced === items.length;
byId("unplaced").hidden = !unplaced;
byId("unplaced").textContent = unplaced === items.length
  ? "No two arguments have a similarity above 0, so there is nothing to map."
  : `Not on the maps: ${counted(unplaced, "argument")} with a similarity of 0 to all others.`;

scatter(byId("map"), 0, false);
scatter(byId("graph"), 2, true);

view(["stack", ...FILTERS], () => {
  const stack = (state.stack ?? []).filter((index) => matchesFilter(items[index]));
  const option = (index) => element("li", {}, element("button", { type: "button", class: "link", onclick: () => choose(index) },
    items[index].id), ` ${clipped(wording(items[index]), 90)}`);
  byId("stack").hidden = !stack.length;
  byId("stack").replaceChildren(
    element("p", {}, `At that point: ${counted(stack.length, "argument")}. Choose one.`),
    element("ul", {}, stack.map(option)));
});

byId("colour").append(...columns.map(([name], index) => element("option", { value: index }, name)));
byId("colour").parentElement.hidden = !columns.length;
bind("colour", "colourBy", "value", Number);
for (const name of ["sigma", "threshold"]) {
  bind(name, name, "value", Number);
  view([name], () => (byId(`${name}-value`).textContent = state[name].toFixed(2)));
}
byId("slider-note").textContent =
  "The σ slider recomputes the edges, the order of neighbours and every score. " +
  `The points and the groups stay as computed for σ = ${data.sigma}.` +
  (data.negativeShare ? ` The embedding drops a negative ${(100 * data.negativeShare).toFixed(2)}% of the spectrum.` : "");
