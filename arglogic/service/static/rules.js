// Policy: each sentence beside its rules, and above them what needs a person.
"use strict";

// `corrections` are by the keys of fields. `correct` sets one, or drops it if it is given null.
function rulesOf(result, corrections, correct) {
  const hasError = ({ rules }) => rules.some((each) => each.error);
  const isDoubtful = ({ rules }) => rules.some((each) => each.caveats?.length);

  // For a browser that cannot fit a field to its text.
  const rowsFor = (text) => text.split("\n").reduce((rows, line) => rows + 1 + Math.floor(line.length / (innerWidth < 760 ? 28 : 56)), 0);

  function needs() {
    const kinds = [
      ["unfinished", "unfinished rule", hasError],
      ["unread", "unread sentence", (each) => each.is_unread && !hasError(each)],
      ["doubtful", "doubtful rule", (each) => isDoubtful(each) && !each.is_unread],
    ];
    const found = kinds.map(([word, noun, fits]) => ({ word, noun, sentences: result.sentences.filter(fits) }));
    const counts = found.filter(({ sentences }) => sentences.length).map(({ noun, sentences }) => counted(sentences.length, noun));
    const jump = (word, each) => element("li", {}, `${word}: `,
      button(each.text, () => jumpTo(`sentence-${result.sentences.indexOf(each)}`), "link"));
    return [
      element("h2", {}, counts.length ? `To look at: ${counts.join(", ")}` : "No sentence is unread, and no rule is in doubt"),
      element("ul", {}, found.map(({ word, sentences }) => sentences.map((each) => jump(word, each)))),
      element("div", {}, result.unused.map(unused)),
      element("div", {}, result.remarks.map((text) => remark(text, "caveat"))),
    ];
  }

  function unused({ key, sentence, nearest, nearest_sentence }) {
    const move = () => {
      correct(nearest, corrections[key]);
      correct(key, null);
    };
    return element("p", { class: "note caveat" },
      "What you wrote for ", element("q", { dir: "auto" }, sentence), " is not used, as that sentence has changed: ",
      element("span", { class: "formula" }, corrections[key] || "no rule"), " ",
      nearest && [button(`Use it for “${nearest_sentence}”`, move, "link"), " "],
      button("Discard it", () => correct(key, null), "link"));
  }

  function list() {
    const variable = ({ name, sort, meaning }) =>
      element("li", {}, element("span", { class: "formula" }, name), ` ${meaning} `, element("span", { class: "quiet" }, sort === "truth" ? "yes or no" : sort));
    return [
      element("h2", {}, "Each sentence and its rules"),
      element("details", {}, element("summary", {}, "How to write a rule"),
        element("p", {}, "Write its conditions, then |- and its result. A new name is a yes-or-no condition. Declare an amount on a line above, and name the rules that it beats on a line below. An empty field means no rule."),
        element("pre", { class: "formula" }, 'delay: number days = "how late the parcel is"\ndelay > 7 days, ~refused |- postage_fee = 0 USD\n@overrides r3, r4')),
      element("div", {}, result.sentences.map(sentence)),
      element("details", {}, element("summary", {}, "The variables"), element("ul", {}, result.variables.map(variable))),
    ];
  }

  function sentence({ text, place, is_unread, rules }, position) {
    const look = is_unread || rules.some((each) => each.id) ? "" : "quiet";
    return element("div", { class: "sentence", id: `sentence-${position}`, tabindex: -1, "data-key": text },
      element("p", { dir: "auto", class: look }, element(is_unread ? "mark" : "span", {}, text), " ", element("span", { class: "quiet small" }, place)),
      element("div", {}, rules.map((each) => rule(each, is_unread))));
  }

  function rule({ key, formula, error, id, english, overrides = [], caveats = [], new_names = [] }, isUnread) {
    const isCorrected = Object.hasOwn(corrections, key);
    const text = isCorrected ? corrections[key] : formula;
    const priority = overrides.length ? ` It overrides ${overrides.join(", ")}.` : "";
    let heading = formula ? "The rule is removed." : "It states no rule.";
    if (id) heading = [element("b", {}, id), ` ${english}.${priority}`];
    else if (error) heading = [badge("unfinished"), " Until it is mended, the sentence counts as unread."];
    else if (isUnread) heading = [badge("unread"), " Write its rule, or ", button("set it aside", () => correct(key, ""), "link"), "."];
    const label = formula ? `Rule ${id ?? "of this sentence"}` : `A rule for this sentence${isUnread || isCorrected ? "" : ", if it has one"}`;
    return element("div", {},
      element("p", {}, heading),
      formulaField(key, label, text, error, (typed) => correct(key, typed === formula ? null : typed), rowsFor(text)),
      new_names.length > 0 && remark(`New to this policy: ${new_names.join(", ")}.`),
      caveats.map((words) => remark(`Caveat: ${words}`, "caveat")),
      isCorrected && button("Undo", () => correct(key, null), "link"));
  }

  return { needs: needs(), list: list() };
}
