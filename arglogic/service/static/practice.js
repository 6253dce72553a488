// Practice: the key's questions, each marked on request. Answers and their marks are kept.
"use strict";

(() => {
  const KEY = "arglogic practice";
  const kept = (part) => new Map(stored("localStorage", KEY)?.[part]);
  const [answers, marks] = [kept("answers"), kept("marks")];
  let isDrawn = false;

  // Only this one value changes, since another tab may have answered other questions.
  function keep(part, key, value) {
    const values = kept(part);
    if (value === null) values.delete(key);
    else values.set(key, value);
    store("localStorage", KEY, { ...stored("localStorage", KEY), [part]: [...values] });
  }

  function outcome(marked, points) {
    const word = marked.correct ? "right" : marked.correct === false ? "wrong" : "not sure: ask your teacher";
    const score = typeof marked.points === "number" && ` ${marked.points} of ${counted(points, "point")}.`;
    return element("p", {}, badge(word), score, ` ${marked.feedback}`);
  }

  function question({ name, kind, text, points, given, task, how, start, has_formulas }, number) {
    const key = JSON.stringify([name, kind, text, given]); // a mark is for this very question, and not for its name
    const result = element("div", { role: "status" }, marks.has(key) && outcome(marks.get(key), points));
    const request = channel("page/mark", result, (marked, error) => {
      if (marked) keep("marks", key, marked);
      draw(result, marked ? outcome(marked, points) : failure(error));
    });
    const oninput = () => {
      keep("answers", name, field.value);
      keep("marks", key, null);
      request(null);
      draw(result);
    };
    const plain = { autocapitalize: "off", autocorrect: "off", spellcheck: "false" };
    const rows = ["prove", "prove-or-refute", "table", "free"].includes(kind) ? 7 : 3;
    const field = element("textarea", { id: `answer-${number}`, class: "formula", rows, oninput, ...plain }, answers.get(name) ?? start);
    addEventListener("storage", () => {
      const latest = kept("answers").get(name);
      if (latest === undefined || latest === field.value) return;
      field.value = latest; // it was typed in another tab, and the next key here must not undo that
      draw(result);
    });
    return element("article", { class: "panel" },
      element("h2", {}, name),
      text && element("p", { dir: "auto" }, text),
      given && element("p", { class: "formula" }, given),
      element("label", { for: field.id }, `${task} ${how}`.trim() || "Your answer"),
      field,
      has_formulas && element("p", { class: "row keys", role: "group", "aria-label": "Symbols" }, symbolKeys(() => field)),
      element("p", {}, button("Mark it", () => request({ question: name, answer: field.value }, 0))),
      result);
  }

  views.set("practice", (_, setup) => {
    if (!setup || isDrawn) return;
    isDrawn = true;
    const meaning = ([name, text]) => element("p", {}, element("b", { class: "formula" }, name), `: ${text}`);
    const meanings = Object.entries(setup.meanings).map(meaning);
    const legend = meanings.length ? [element("div", { class: "panel" }, element("h2", {}, "The letters"), meanings)] : [];
    const keys = element("p", { class: "small quiet" }, "On a keyboard, type & | -> <-> ~ Ax Ex, and !? for ⊥.");
    const none = element("p", {}, "This server was started with no key.");
    byId("view-practice").replaceChildren(...legend, ...(setup.questions.length ? [keys, ...setup.questions.map(question)] : [none]));
  });
})();
