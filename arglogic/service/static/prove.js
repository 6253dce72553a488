// Prove: a Fitch proof, checked line by line.
"use strict";

(() => {
  const EXAMPLE = { goal: "p -> q, q -> r |- p -> r", text: "p -> q :PR\nq -> r :PR\n  p :AS\n  q :->E 1, 3\n" };
  const draft = new Draft("prove", EXAMPLE, () => changed(0));
  const state = draft.values;
  const request = channel("page/prove", byId("prove-result"), show);
  const editor = byId("prove-text");
  let field = editor;

  function edited() {
    draft.save();
    changed();
  }

  function changed(pause, hint = false) {
    bindFields("prove", state, ["goal", "text"], edited);
    draft.offerAside();
    draw(byId("prove-advice"));
    request({ goal: state.goal, proof: state.text, hint }, pause);
  }

  function show(result, error) {
    byId("prove-hint").hidden = Boolean(result?.proved);
    if (!result) return draw(byId("prove-result"), failure(error));
    const faults = result.lines.filter((each) => each.fault).length;
    const status = faults ? badge("wrong", `${counted(faults, "line")} to mend`) : badge("undecided", "not finished");
    draw(byId("prove-result"),
      element("h2", { class: "verdict", role: "status" }, result.proved ? badge("proved") : status),
      result.lines.map(line),
      result.proved && element("p", {}, "It proves ", element("span", { class: "formula" }, result.proved)));
    draw(byId("prove-advice"), result.hint && remark(result.hint, "repair"));
  }

  function line({ depth, formula, rule, fault }, position) {
    const bars = Array.from({ length: depth + 1 }, () => element("i", {}));
    const isStep = rule !== "--";
    return element("div", { class: "line" },
      element("span", {}, isStep && (fault ? "✗" : "✓")),
      element("span", { class: "quiet" }, position + 1),
      element("div", { class: "bars formula" }, bars, element("span", {}, formula ?? (isStep && "?"))),
      element("span", { class: "formula quiet" }, isStep && rule),
      fault && remark(fault, "wrong"));
  }

  const lineStart = () => editor.value.slice(0, editor.selectionStart).lastIndexOf("\n") + 1;
  const indentation = () => editor.value.slice(lineStart(), editor.selectionStart).match(/^ */)[0];

  function indent(by) {
    const [start, cursor] = [lineStart(), editor.selectionStart];
    const removed = by < 0 ? editor.value.slice(start).match(/^ {0,2}/)[0].length : 0;
    type(editor, by > 0 ? "  " : "", start, start + removed);
    editor.selectionStart = editor.selectionEnd = Math.max(start, cursor + (by > 0 ? 2 : -removed));
  }

  // Tab is left alone, so that it still leaves the editor.
  editor.onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    type(editor, `\n${indentation()}`);
  };
  for (const each of [editor, byId("prove-goal")]) each.onfocus = () => (field = each);
  byId("prove-keys").append(...symbolKeys(() => field), symbolKey("⇥", "indent", () => indent(1)), symbolKey("⇤", "unindent", () => indent(-1)));
  byId("prove-hint").onclick = () => changed(0, true);
  views.set("prove", () => changed(0));
})();
