// Policy: the questions that would settle a case, each with a field that suits its variable.
"use strict";

// `answers` are by question, and null for one that is skipped. `answer` sets one, or drops it if it is given no value.
function interviewOf(variables, answers, answer) {
  const variableFor = (question) => variables.find((each) => each.question === question && !each.list);
  const isOpenList = (variable) => variable?.kind === "list" && !variable.values.length;
  const isNamedList = (variable) => variable.kind === "list" && !isOpenList(variable);

  // As the server takes them: by name where there is one, and with no empty cell.
  function facts() {
    const filled = (row) => Object.fromEntries(Object.entries(row).filter(([, cell]) => cell.trim()));
    const given = Object.entries(answers).filter(([, value]) => value !== null);
    return Object.fromEntries(given.map(([question, value]) =>
      [variableFor(question)?.name ?? question, Array.isArray(value) ? value.map(filled) : value]));
  }

  function menu(label, values, chosen, choose) {
    const option = (value) => element("option", { value, selected: value === chosen ? "" : undefined }, value || "Choose…");
    return element("select", { "aria-label": label, "data-key": label + chosen, onchange: (event) => choose(event.target.value) }, ["", ...values].map(option));
  }

  function field(question) {
    const variable = variableFor(question);
    // An answer about "the first item" would pass to another if a row were removed, so it goes in the row itself.
    if (!variable && variables.some(isOpenList) && !variables.some(isNamedList)) return element("span", { class: "quiet" }, "Fill it in below.");
    if (isOpenList(variable)) return [button("Add one", () => answer(question, [{}])), button("None", () => answer(question, []))];
    if (variable?.values.length) return menu(question, variable.values, "", (value) => answer(question, value));
    if (variable ? variable.kind === "truth" : !/^(What|How)\b/.test(question)) return ["yes", "no"].map((word) => button(word, () => answer(question, word)));
    return [element("input", { "aria-label": question }), element("button", {}, "Answer")];
  }

  function next(questions) {
    const question = questions.find((each) => !Object.hasOwn(answers, each));
    if (!question) return null;
    const onsubmit = (event) => {
      event.preventDefault();
      answer(question, event.target.elements[0].value.trim() || undefined);
    };
    return element("form", { class: "note repair", "data-key": question, onsubmit }, element("b", {}, question),
      element("div", { class: "row" }, field(question), button("Skip", () => answer(question, null), "link")));
  }

  function members(question, rows) {
    const list = variableFor(question);
    const columns = variables.filter((each) => each.list === list.name && !each.is_outcome);
    // The rows as they are now, since a cell may change before the page is drawn again.
    const change = (edit) => answer(question, edit(structuredClone(answers[question])), true);
    const cell = (position, { name, meaning, kind, values }) => {
      const [label, value] = [`${meaning || name}, row ${position + 1}`, rows[position][name] ?? ""];
      const set = (typed) => change((now) => now.with(position, { ...now[position], [name]: typed }));
      if (kind === "truth" || values.length) return menu(label, kind === "truth" ? ["yes", "no"] : values, value, set);
      return element("input", { "aria-label": label, value, oninput: (event) => set(event.target.value) });
    };
    const remove = (position) => {
      for (const other of Object.keys(answers).filter((asked) => !variableFor(asked))) delete answers[other]; // they count the rows
      change((now) => now.toSpliced(position, 1));
    };
    const row = (_, position) => element("tr", {},
      columns.map((column) => element("td", {}, cell(position, column))),
      element("td", {}, button("Remove", () => remove(position), "link")));
    const head = element("tr", {}, columns.map(({ name, meaning }) => element("th", { scope: "col" }, meaning || name)), element("td", {}));
    return element("div", { "data-key": question },
      element("p", { class: "small" }, `${question} ${rows.length} `, button("Undo", () => answer(question), "link")),
      element("div", { class: "scroll" }, element("table", { class: "members" }, element("thead", {}, head), element("tbody", {}, rows.map(row)))),
      button("Add a row", () => change((now) => [...now, {}])));
  }

  function given() {
    return Object.entries(answers).map(([question, value]) => {
      if (Array.isArray(value) && isOpenList(variableFor(question))) return members(question, value);
      return element("p", { class: "small" }, `${question} ${value ?? "Skipped."} `, button("Undo", () => answer(question), "link"));
    });
  }

  return { facts, next, given };
}
