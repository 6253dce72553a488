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
  const NO_CASE = { question: "", scenario: "", reply: "" };
  const OWN = { text: EXAMPLE, isServed: false, corrections: {}, ...NO_CASE, question: "Can I return it?", scenario: "It was delivered 12 days ago." };
  const draft = new Draft("policy", { ...OWN, named: {}, interviews: {} }, () => changed(0));
  const state = draft.values;
  const read = channel("page/policy", byId("policy-rules"), showRules);
  const ask = channel("ask", byId("policy-ruling"), showRuling);
  let setup = null;
  let keysById = new Map();
  let latest = null; // the rules as they were last read, while they are those of the fields

  // The document and its rules

  function edited() {
    draft.save();
    changed();
  }

  function changed(pause) {
    const served = setup.policy;
    if (state.text !== served?.text) state.isServed = false;
    const isFixed = state.isServed && !served.is_editable;
    bindFields("policy", state, ["text"], edited);
    draft.offerAside();
    byId("policy-label").textContent = isFixed ? "The served policy. Its rules are below" : "A policy in Markdown or plain text, or a rulebook";
    byId("policy-text").readOnly = isFixed;
    byId("policy-own").hidden = !isFixed;
    byId("policy-served").hidden = !served || (state.isServed && !Object.keys(state.corrections).length);
    byId("policy-save").disabled = byId("policy-whole").disabled = true;
    latest = null;
    caseChanged();
    read({ text: state.isServed ? null : state.text, corrections: state.corrections, named: state.named }, pause);
  }

  function correct(key, text) {
    if (text === null) delete state.corrections[key];
    else state.corrections[key] = text;
    // An id passes to another rule when the document changes, so the server is told which rule was meant.
    const overridden = text?.match(/@overrides(.*)/)?.[1].split(/[\s,]+/) ?? [];
    state.named = { ...state.named, [key]: Object.fromEntries([...keysById].filter(([id]) => overridden.includes(id))) };
    edited();
  }

  function showRules(result, error) {
    latest = result;
    byId("policy-save").disabled = byId("policy-whole").disabled = !result;
    byId("policy-rules").hidden = !result;
    caseChanged(0);
    if (!result) return draw(byId("policy-needs"), failure(error));
    keysById = new Map(result.sentences.flatMap(({ rules }) => rules.filter((each) => each.id).map((each) => [each.id, each.key])));
    const { needs, list } = rulesOf(result, state.corrections, correct);
    draw(byId("policy-needs"), needs);
    draw(byId("policy-rules"), list);
  }

  function open(fresh) {
    draft.replace({ corrections: {}, named: {}, ...fresh });
    changed(0);
  }

  const openServed = () => open({ text: setup.policy.text, isServed: true, ...NO_CASE });

  // The case

  // An interview is about one case under one policy. Earlier ones are kept, since an edit may be undone.
  function caseKey() {
    const words = `${state.text.replace(/\s/g, "")} ${state.scenario.replace(/\s/g, "")}`;
    return `${words.length} ${[...words].reduce((hash, letter) => (Math.imul(hash, 31) + letter.codePointAt(0)) | 0, 0)}`;
  }

  const answers = () => state.interviews?.[caseKey()] ?? {};
  const interview = () => interviewOf(latest.variables, answers(), answer);

  function caseEdited() {
    draft.save();
    caseChanged();
  }

  // A model costs money and may be another's, so nothing goes to it until the user asks.
  function caseChanged(pause) {
    bindFields("policy", state, ["question", "scenario", "reply"], caseEdited);
    const canDecide = Boolean(latest && (state.question.trim() || state.reply.trim()));
    byId("policy-ask").disabled = !canDecide;
    if (canDecide && !setup.has_model) return decide(pause);
    ask(null);
    byId("policy-progress").hidden = true;
    draw(byId("policy-ruling"), element("div", { "data-key": "verdict" }), element("div", {}), element("div", {}, latest && interview().given()));
  }

  function decide(pause) {
    const { question, scenario, reply } = state;
    byId("policy-progress").hidden = !setup.has_model;
    ask({ policy: latest.rulebook, question, scenario, facts: interview().facts(), reply: reply.trim() || null }, pause);
  }

  function answer(question, value, isInAField = false) {
    if (!latest) return;
    const given = answers();
    if (value === undefined) delete given[question];
    else given[question] = value;
    const earlier = Object.entries(state.interviews ?? {}).filter(([key]) => key !== caseKey());
    state.interviews = Object.fromEntries([...earlier.slice(1 - MOST_ASIDE), [caseKey(), given]]);
    draft.save();
    if (isInAField) return caseChanged();
    byId("policy-ruling").focus();
    if (byId("policy-ask").disabled) caseChanged(0);
    else decide(0);
  }

  // Its first three parts are always there, so that a field among them keeps the focus.
  function showRuling(ruling, error) {
    byId("policy-progress").hidden = true;
    const { next, given } = interview();
    draw(byId("policy-ruling"),
      element("div", { "data-key": "verdict" }, ruling ? verdict(ruling) : failure(error)),
      element("div", {}, ruling && next(ruling.ask_next)),
      element("div", {}, given()),
      ruling && reasons(ruling));
  }

  function verdict({ finding, answer, value, read_as, claims = [] }) {
    return [
      element("h2", { class: "verdict" }, badge(finding ?? answer, finding ?? value ?? answer)),
      read_as && element("p", {}, `Asked: ${read_as}. Answer: ${value ?? answer}.`),
      claims.map((claim) => element("p", {}, badge(claim.finding), ` “${claim.text}” `, element("span", { class: "quiet" }, claim.correction))),
    ];
  }

  function reasons({ facts, rules, claims = [], caveats, assumptions }) {
    const byName = new Map([...rules, ...claims.flatMap((claim) => claim.rules)].map((each) => [each.id, each]));
    return [
      facts.map((fact) => element("p", { class: "small" }, "Fact: ", element("span", { class: "formula" }, fact.formula))),
      [...byName.values()].map((each) => element("p", { class: "small" }, element("b", {}, each.id), ` ${each.is_as_quoted ? each.source : each.formula}`)),
      caveats.map((text) => remark(`Caveat: ${text}`, "caveat")),
      assumptions.map((text) => remark(`Assumed: ${text}`)),
    ];
  }

  byId("policy-save").onclick = () => download("rulebook.arg", latest.rulebook);
  byId("policy-whole").onclick = () => open({ text: latest.rulebook, isServed: false });
  byId("policy-own").onclick = () => open(OWN);
  byId("policy-served").onclick = openServed;
  byId("policy-ask").onclick = () => decide(0);
  views.set("policy", (_, loaded) => {
    if (!(setup = loaded)) return;
    byId("policy-model").hidden = !setup.has_model;
    // A policy that this browser has not seen served takes the draft's place, once.
    const isNew = setup.policy && setup.policy.text !== state.served;
    state.served = setup.policy?.text;
    if (isNew) openServed();
    else changed(0);
  });
})();
