// What the views share: requests, fields, and drawing that keeps the focus.
"use strict";

const PAUSE = 200; // ms after the last key
const RETRY = 2000;
const views = new Map();

function trouble(text) {
  byId("trouble").textContent = text;
  byId("trouble").hidden = !text;
}

// `target` fades while it waits for an answer.
// Each call replaces the one before, whose answer is then dropped. While the server is away, it tries again.
function channel(path, target, show) {
  let latest = 0;
  let timer;
  async function send(body, number) {
    const init = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
    const response = await fetch(`api/${path}`, init).catch(() => null);
    const reply = await response?.json().catch(() => null);
    if (number !== latest) return;
    const isAway = !reply || response.status === 503;
    if (isAway) {
      trouble(`The server ${reply ? "is busy" : "does not answer"}. What you type is kept, and is checked when it is back.`);
      timer = setTimeout(send, RETRY, body, number);
      return;
    }
    trouble("");
    target.setAttribute("aria-busy", false);
    show(reply.results?.[0], reply.error, reply.warnings ?? []);
  }
  return (body, pause = PAUSE) => {
    clearTimeout(timer);
    latest += 1;
    target.setAttribute("aria-busy", Boolean(body));
    if (body) timer = setTimeout(send, pause, body, latest);
  };
}

const HANDLERS = ["onclick", "oninput", "onchange", "ontoggle", "onsubmit"];
const FIELDS = ["INPUT", "TEXTAREA"];

// A field that is in use may move to another place. Its `data-field` finds it again.
function draw(parent, ...children) {
  const field = document.activeElement;
  const { selectionStart, selectionEnd } = field ?? {};
  redraw(parent, children);
  if (field?.isConnected || !field?.dataset.field) return;
  const moved = [...parent.querySelectorAll("[data-field]")].find((other) => other.dataset.field === field.dataset.field);
  moved?.closest("details")?.setAttribute("open", "");
  moved?.focus();
  moved?.setSelectionRange(selectionStart, selectionEnd);
}

// Changes the nodes that are there, so that the field in use keeps its cursor and an open part stays open.
function redraw(parent, children) {
  const wanted = [...element("div", {}, children).childNodes];
  wanted.forEach((node, position) => {
    const old = parent.childNodes[position];
    if (!old) parent.append(node);
    else if (old.nodeName !== node.nodeName || old.dataset?.key !== node.dataset?.key) old.replaceWith(node);
    else if (node.nodeType === Node.TEXT_NODE) old.data = node.data;
    else {
      for (const { name } of [...old.attributes]) if (!node.hasAttribute(name) && name !== "open") old.removeAttribute(name);
      for (const { name, value } of node.attributes) old.setAttribute(name, value);
      for (const name of HANDLERS) old[name] = node[name];
      const value = node.value;
      redraw(old, [...node.childNodes]);
      if (FIELDS.includes(old.nodeName) && old !== document.activeElement) old.value = value;
    }
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

// Fields whose ids are the view's name and a key of its draft.
function bindFields(name, values, keys, edited) {
  for (const key of keys) {
    const field = byId(`${name}-${key}`);
    if (field.value !== values[key]) field.value = values[key];
    field.oninput = () => {
      values[key] = field.value;
      edited();
    };
  }
}

// With `rows`, it takes several lines.
function formulaField(key, label, value, error, oninput, rows = 0) {
  const attributes = {
    "data-field": key, "data-key": key, class: "formula", "aria-label": label, "aria-invalid": Boolean(error), oninput: (event) => oninput(event.target.value),
    autocapitalize: "off", autocomplete: "off", spellcheck: "false",
  };
  const field = rows ? element("textarea", { ...attributes, rows }, value) : element("input", { ...attributes, value });
  return [field, error && failure(error)];
}

const OUTCOMES = new Map([
  ...["valid", "yes", "value", "supported", "tautology", "proved", "right"].map((name) => [name, ["✓", "right"]]),
  ...["invalid", "no", "contradicted", "contradiction", "wrong"].map((name) => [name, ["✗", "wrong"]]),
  ["redundant", ["≈", "review"]],
  ["inconsistent", ["⊥", "wrong"]],
  ["contingent", ["≈", "other"]],
  ["undecided", ["…", "other"]],
]);

function badge(outcome, words = outcome) {
  const [mark, kind] = OUTCOMES.get(outcome) ?? ["?", "review"];
  return element("span", { class: `status ${kind}` }, `${mark} ${words}`);
}

const failure = (text) => element("pre", { class: "note wrong formula" }, text);
const remark = (text, kind = "") => element("p", { class: `note ${kind}` }, text);
const button = (label, onclick, kind = "") => element("button", { type: "button", class: kind, onclick }, label);

function jumpTo(id) {
  const target = byId(id);
  target.scrollIntoView({ block: "center" });
  (target.querySelector(":scope > div > div > textarea") ?? target).focus({ preventScroll: true });
}

function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10000);
}

function type(target, text, start = target.selectionStart, end = target.selectionEnd) {
  target.focus();
  target.setSelectionRange(start, end);
  // Unlike setRangeText, this can be undone.
  if (text || start < end) document.execCommand(text ? "insertText" : "delete", false, text);
}

const KEYS = { "¬": "not", "∧": "and", "∨": "or", "→": "if", "↔": "if and only if", "∀": "all", "∃": "some", "⊥": "contradiction", "(": "open", ")": "close", ":": "colon" };
const symbolKey = (label, name, onclick) =>
  element("button", { type: "button", "aria-label": name, onclick, onmousedown: (event) => event.preventDefault() }, label);
const symbolKeys = (field) => Object.entries(KEYS).map(([sign, name]) => symbolKey(sign, name, () => type(field(), sign)));
