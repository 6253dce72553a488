// Policy: a document beside its rules, and a case to decide by them.
"use strict";

(() => {
  const EXAMPLE = `# Returns

Items can be returned within 30 days of delivery. Gift cards cannot be returned.

## Postage

| Parcel weight | Postage fee |
|---|---|
| Up to 2 kg | $4 |
| Over 2 kg | $9 |

The postage fee is waived if the item is faulty. Late parcels are at the manager's discretion.
`;
  const CASE = { question: "Can I return it?", scenario: "It was delivered 12 days ago.", reply: "", answers: {} };
  const [state, save] = draft("policy", { text: EXAMPLE, corrections: {}, ...CASE, served: "" });
  const read = channel("page/policy", byId("policy-rules"), showRules);
  const ask = channel("ask", byId("policy-ruling"), showRuling);
  let rulebook = "";

  function changed(pause) {
    save();
    bindFields("policy", state, ["text"], changed);
    offerDraft(state, changed);
    byId("policy-save").disabled = byId("policy-whole").disabled = true;
    rulebook = "";
    caseChanged();
    read({ text: state.text, corrections: state.corrections }, pause);
  }

  function caseChanged(pause) {
    // The interview's answers are about one case.
    if (state.answeredFor !== state.scenario) Object.assign(state, { answers: {}, answeredFor: state.scenario });
    save();
    bindFields("policy", state, ["question", "scenario", "reply"], caseChanged);
    const { question, scenario, reply, answers } = state;
    const isEmpty = !(question.trim() || reply.trim());
    ask(rulebook && !isEmpty && { policy: rulebook, question, scenario, facts: answers, reply: reply.trim() || null }, pause);
    if (isEmpty || !rulebook) draw(byId("policy-ruling"));
  }

  function showRules(result, error) {
    const isSound = result && !result.sentences.some(({ rules }) => rules.some((each) => each.error));
    rulebook = isSound ? result.rulebook : "";
    byId("policy-save").disabled = byId("policy-whole").disabled = !isSound;
    caseChanged(0);
    if (!isSound) draw(byId("policy-ruling"), remark("The case is decided once the rules below can be read."));
    if (!result) return draw(byId("policy-rules"), failure(error));
    const variable = ([name, sort, meaning]) =>
      element("li", {}, element("span", { class: "formula" }, name), ` ${meaning} `, element("span", { class: "quiet" }, sort === "truth" ? "yes or no" : sort));
    draw(byId("policy-rules"),
      element("h2", {}, "Each sentence and its rules"),
      element("div", {}, result.remarks.map((text) => remark(text, "caveat"))),
      element("div", {}, result.sentences.map(sentence)),
      element("details", {}, element("summary", {}, "The variables"), element("ul", {}, result.variables.map(variable))));
  }

  function sentence({ text, place, rules }) {
    const isUnread = rules.some((each) => !each.id);
    return element("div", { class: "sentence", "data-key": text },
      element("p", { dir: "auto", class: rules.length ? "" : "quiet" }, isUnread ? element("mark", {}, text) : text, " ", element("span", { class: "quiet small" }, place)),
      element("div", {}, rules.length ? rules.map(rule) : element("p", { class: "quiet" }, "It states no rule.")));
  }

  function rule({ key, formula, error, id, english, overrides = [], caveats = [] }) {
    const correct = (text) => {
      if (text === formula) delete state.corrections[key];
      else state.corrections[key] = text;
      state.isTyped = true;
      changed();
    };
    const priority = overrides.length ? ` It overrides ${overrides.join(", ")}.` : "";
    return element("div", {},
      element("p", {}, id ? [element("b", {}, id), ` ${english}.${priority}`] : [badge("unread"), " Write its rule, as condition |- result."]),
      formulaField(id ? `Rule ${id}` : "A rule for this sentence", state.corrections[key] ?? formula, error, correct),
      caveats.map((text) => remark(`Caveat: ${text}`, "caveat")));
  }

  function answer(question, value) {
    if (value) state.answers[question] = value;
    else delete state.answers[question];
    byId("policy-ruling").focus();
    caseChanged(0);
  }

  function interview(question) {
    const onsubmit = (event) => {
      event.preventDefault();
      answer(question, event.target.elements[0].value.trim());
    };
    const replies = question.startsWith("What is")
      ? [element("input", { "aria-label": question, "data-key": question }), element("button", {}, "Answer")]
      : ["yes", "no"].map((word) => button(word, () => answer(question, word)));
    return element("form", { class: "note repair", onsubmit }, element("b", {}, question), element("div", { class: "row" }, replies));
  }

  function showRuling(ruling, error) {
    const answered = Object.entries(state.answers).map(([question, value]) =>
      element("p", { class: "small" }, `${question} ${value} `, button("Undo", () => answer(question), "link")));
    if (!ruling) return draw(byId("policy-ruling"), failure(error), answered);
    const claims = ruling.claims ?? [];
    const rules = new Map([...ruling.rules, ...claims.flatMap((claim) => claim.rules)].map((each) => [each.id, each]));
    draw(byId("policy-ruling"),
      element("h2", { class: "verdict" }, badge(ruling.finding ?? ruling.answer, ruling.finding ?? ruling.value ?? ruling.answer)),
      element("div", {},
        ruling.read_as && element("p", {}, `Asked: ${ruling.read_as}. Answer: ${ruling.value ?? ruling.answer}.`),
        claims.map((claim) => element("p", {}, badge(claim.finding), ` “${claim.text}” `, element("span", { class: "quiet" }, claim.correction)))),
      element("div", {}, ruling.ask_next.slice(0, 1).map(interview)),
      answered,
      ruling.facts.map((fact) => element("p", { class: "small" }, "Fact: ", element("span", { class: "formula" }, fact.formula))),
      [...rules.values()].map((each) => element("p", { class: "small" }, element("b", {}, each.id), ` ${each.is_as_quoted ? each.source : each.formula}`)),
      ruling.caveats.map((text) => remark(`Caveat: ${text}`, "caveat")),
      ruling.assumptions.map((text) => remark(`Assumed: ${text}`)));
  }

  byId("policy-save").onclick = () => download("rulebook.arg", rulebook);
  byId("policy-whole").onclick = () => {
    replaceDraft(state, { text: rulebook, corrections: {} });
    changed(0);
  };
  views.set("policy", (_, setup) => {
    if (setup?.policy && setup.policy !== state.served) {
      replaceDraft(state, { text: setup.policy, served: setup.policy, corrections: {}, question: "", scenario: "", reply: "", answers: {} });
    }
    changed(0);
  });
})();
