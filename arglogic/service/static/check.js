// Check: the verdict on an argument, beside the reading that it rests on.
"use strict";

(() => {
  const EXAMPLES = new Map([
    ["a fallacy", "If it rains, the street is wet. The street is wet. So it rains."],
    ["a syllogism", "No reptile has fur. All snakes are reptiles. So no snake has fur."],
    ["a calculation", "Three tickets cost 3 × 4 = 13 dollars."],
    ["formulas", "∀x (F(x) -> G(x)), ∃x F(x) |- ∃x G(x)"],
  ]);
  const draft = new Draft("check", { text: EXAMPLES.get("a fallacy"), corrections: {} }, () => changed(0));
  const state = draft.values;
  const extras = { proof: false, table: false };
  const request = channel("page/check", byId("check-result"), show);
  let latest = null;

  function edited() {
    draft.save();
    changed();
  }

  function changed(pause) {
    bindFields("check", state, ["text"], edited);
    draft.offerAside();
    byId("check-shared").textContent = "";
    byId("check-save").disabled = true;
    const { text, corrections } = state;
    request(text.trim() && { text, corrections, ...extras }, pause);
    if (!text.trim()) show(null, "", []);
  }

  function show(result, error, warnings) {
    latest = result;
    const steps = result?.steps ?? [];
    byId("check-save").disabled = !result || steps.some(isUnfinished) || result.idle.some((each) => each.error);
    byId("check-summary").textContent = error || steps.map(headline).join("; ");
    const waiting = element("p", { class: "quiet" }, "The verdict appears here as you type.");
    const cards = steps.length ? steps.map(step) : element("div", { class: "panel" }, error ? failure(error) : waiting);
    draw(byId("check-result"), element("div", { class: "lead" }, firstWrong(steps), unused(result)), cards, idle(result), warnings.map((text) => remark(text, "caveat")));
  }

  function firstWrong(steps) {
    const position = steps.findIndex((found) => found.is_first_wrong);
    if (position < 0 || steps.some(isUnfinished)) return null;
    const { name, lines } = steps[position];
    return element("p", { id: "check-first", class: "note wrong" },
      "The first wrong step: ", button(name, () => jumpTo(`step-${position}`), "link"), " ", element("q", { dir: "auto" }, lines.at(-1).pieces.join("")));
  }

  function idle(result) {
    if (!result?.idle.length) return null;
    const row = (each) => statement(each, "", "a line that no step uses");
    return element("div", { class: "panel" }, element("p", { class: "quiet" }, "Corrected, and used by no step:"), result.idle.map(row));
  }

  const sentenceOf = (key) => key.split("\n")[0];

  // A correction is kept when its sentence is changed, since that may be changed back.
  function unused(result) {
    const keys = result ? Object.keys(state.corrections).filter((key) => !result.keys.includes(key)) : [];
    return keys.map((key) => element("p", { class: "note" },
      "Your correction of ", element("q", { dir: "auto" }, sentenceOf(key)), " is not used, as the text no longer has that sentence: ",
      element("span", { class: "formula" }, state.corrections[key]), " ", button("Discard it", () => correct(key, null), "link")));
  }

  function correct(key, text) {
    if (text === null) delete state.corrections[key];
    else state.corrections[key] = text;
    edited();
  }

  const hasCaveat = (found) => found.notes.some((note) => note.role === "caveat");
  // With a correction that does not parse, the verdict would be that of the old reading.
  const isUnfinished = (found) => found.lines.some((each) => each.error);
  const headline = (found) =>
    isUnfinished(found) ? "a formula is unfinished" : `${found.sentence ?? found.outcome}${hasCaveat(found) ? ", with caveats" : ""}`;

  function step(found, number, all) {
    const isWaiting = isUnfinished(found);
    const label = { caveat: "Caveat: ", assumed: "Assumed: ", remark: "" };
    const name = all.length > 1 && element("span", { class: "quiet" }, ` ${found.name}`);
    const look = hasCaveat(found) && found.outcome === "valid" ? "unknown" : found.sentence ?? found.outcome;
    const status = badge(isWaiting ? "undecided" : look, headline(found));
    return element("article", { class: "panel", id: `step-${number}`, tabindex: -1 },
      element("h2", { class: "verdict" }, status, name),
      element("div", {}, found.lines.map(line)),
      !isWaiting && [
        element("div", {}, found.reasons.map((text) => element("p", {}, text))),
        element("div", {}, found.notes.map(({ text, role }) => remark(label[role] + text, role === "caveat" ? role : ""))),
        extra("proof", "The proof", found.proof, proofLines),
        extra("table", "The truth table", found.table, table),
      ]);
  }

  function line(found, position, lines) {
    if (position === lines.length - 1) return statement(found, "∴", "the conclusion");
    return statement(found, position + 1, `premise ${position + 1}`);
  }

  function statement({ key, pieces, reading, formula, error }, mark, name) {
    const isEnglish = pieces.join("") !== "";
    const words = pieces.map((text, place) => (place % 2 ? element("mark", {}, text) : text));
    const isCorrected = Object.hasOwn(state.corrections, key);
    return element("div", { class: `statement ${mark === "∴" ? "conclusion" : ""}` },
      element("span", {}, mark),
      isEnglish ? element("div", { dir: "auto" }, words) : element("div", { class: "formula" }, formula),
      element("div", { class: "quiet reading" }, `read as: ${reading}`),
      key && element("details", { "data-key": key, open: isCorrected ? "" : undefined },
        element("summary", {}, isCorrected ? "Corrected" : "Correct this reading"),
        element("p", { class: "quiet" }, "Edit the formula, or say it in plain English."),
        formulaField(key, `The formula of ${name}`, isCorrected ? state.corrections[key] : formula, error, (text) => correct(key, text === formula ? null : text)),
        isCorrected && button("Undo", () => correct(key, null), "link")));
  }

  function extra(name, title, found, drawn) {
    const ontoggle = (event) => {
      const isWanted = Boolean(byId("check-result").querySelector(`details[data-key=${name}][open]`));
      if (extras[name] === isWanted || !event.target.isConnected) return;
      extras[name] = isWanted;
      changed(0);
    };
    const body = typeof found === "string" ? element("p", { class: "quiet" }, found) : found && drawn(found);
    return element("details", { "data-key": name, ontoggle }, element("summary", {}, title), body);
  }

  function table({ headings, rows, subformulas }) {
    const row = ({ values, premises, conclusion, counterexample }, number) => {
      const truths = [...values, ...Object.values(subformulas).map((column) => column[number]), ...premises, conclusion];
      return element("tr", { class: counterexample ? "wrong" : "" },
        truths.map((value) => element("td", {}, value ? "T" : "F")), element("td", {}, counterexample && "counterexample"));
    };
    const head = element("tr", {}, headings.map((text) => element("th", { scope: "col" }, text)), element("td", {}));
    return element("div", { class: "scroll", tabindex: 0 },
      element("table", { class: "truths formula" }, element("thead", {}, head), element("tbody", {}, rows.map(row))));
  }

  function open(text, corrections = {}) {
    draft.replace({ text, corrections });
    changed(0);
  }

  // Only the corrections of this text go in the link, since the others have words of earlier ones.
  async function share() {
    const letters = (text) => text.normalize().replace(/[^\p{L}\p{N}]/gu, "");
    const isInText = (key) => latest?.keys.includes(key) || letters(state.text).includes(letters(sentenceOf(key)));
    const used = Object.keys(state.corrections).filter(isInText).map((key) => ["correction", `${key}\t${state.corrections[key]}`]);
    const link = `${location.origin}${location.pathname}#check?${new URLSearchParams([["text", state.text], ...used])}`;
    try {
      await navigator.clipboard.writeText(link);
      byId("check-shared").textContent = "The link is copied.";
    } catch {
      draw(byId("check-shared"), element("a", { href: link }, "Copy this link."));
    }
  }

  byId("check-examples").append(...[...EXAMPLES].map(([name, text]) => button(name, () => open(text), "link")));
  byId("check-save").onclick = () => download("argument.arg", latest.arg);
  byId("check-share").onclick = share;
  views.set("check", (parameters) => {
    const corrections = parameters.getAll("correction").map((pair) => [pair.slice(0, pair.lastIndexOf("\t")), pair.split("\t").pop()]);
    if (parameters.has("text")) open(parameters.get("text"), Object.fromEntries(corrections));
    else changed(0);
  });
})();
