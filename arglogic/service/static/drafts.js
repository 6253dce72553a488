// Drafts, which survive a reload. Nothing that was typed is ever overwritten: it is put aside, and can be brought back.
"use strict";

const MOST_ASIDE = 20;
const THIS_PAGE = Math.random();
let canStore = true;

function stored(area, key) {
  try {
    return JSON.parse(window[area].getItem(key));
  } catch {
    return null; // Storage is turned off, which `store` reports.
  }
}

function store(area, key, value) {
  try {
    window[area].setItem(key, JSON.stringify(value));
  } catch {
    canStore = false;
    byId("unstored").hidden = false;
  }
}

// A view's values. The tab's storage keeps two tabs apart, and the browser's has the last draft typed, for the next visit.
// A stored draft has a `stamp` that is new with each change, by which a tab sees that another has written since.
class Draft {
  constructor(name, example, onRestore) {
    Object.assign(this, { key: `arglogic ${name}`, example, names: Object.keys(example), onRestore });
    const { aside = [], ...earlier } = stored("sessionStorage", this.key) ?? stored("localStorage", this.key) ?? {};
    this.values = { ...structuredClone(example), ...earlier };
    this.ownAside = aside;
    this.putOthersAside();
  }

  // After the user has changed a value.
  save() {
    this.putOthersAside();
    Object.assign(this.values, { isTyped: true, stamp: Math.random(), page: THIS_PAGE });
    for (const area of ["sessionStorage", "localStorage"]) store(area, this.key, this.values);
  }

  // For an example or a link, which is no one's work and so is kept for this tab alone.
  replace(fresh) {
    if (this.isSame({ ...this.values, ...fresh }, this.values)) return;
    if (this.values.isTyped) this.putAside({ ...this.values, page: null });
    Object.assign(this.values, structuredClone(fresh), { isTyped: false });
    store("sessionStorage", this.key, this.values);
  }

  offerAside() {
    const others = this.aside.filter((other) => other.page !== THIS_PAGE && !this.isSame(other, this.values));
    const last = others.at(-1);
    byId("replaced").hidden = !last || Boolean(last.isDismissed);
    byId("aside").hidden = !last?.isDismissed;
    byId("aside").onclick = () => this.setDismissed(false);
    byId("replaced-text").textContent = last?.text.replace(/^(.{60}).+/su, "$1…") ?? "";
    byId("restore").onclick = () => {
      const rest = others.filter((other) => !this.isSame(other, last));
      this.aside = this.values.isTyped ? [{ ...this.values, page: null }, ...rest] : rest;
      for (const name of this.names) this.values[name] = last[name] ?? structuredClone(this.example[name]);
      this.save();
      this.onRestore();
    };
    byId("dismiss").onclick = () => this.setDismissed(true);
  }

  setDismissed(isDismissed) {
    this.aside = this.aside.map((other) => ({ ...other, isDismissed }));
    this.offerAside();
  }

  // All tabs share it, the latest last.
  get aside() {
    return (canStore && stored("localStorage", `${this.key} aside`)) || this.ownAside;
  }

  set aside(drafts) {
    this.ownAside = drafts.slice(-MOST_ASIDE);
    store("localStorage", `${this.key} aside`, this.ownAside);
  }

  // It takes the place of an earlier draft from the same open page.
  putAside(values) {
    const isOutdated = (other) => this.isSame(other, values) || (values.page && other.page === values.page);
    this.aside = [...this.aside.filter((other) => !isOutdated(other)), structuredClone(values)];
  }

  putOthersAside() {
    const theirs = stored("localStorage", this.key);
    if (!theirs?.isTyped || theirs.stamp === this.values.stamp || theirs.page === THIS_PAGE) return;
    if (!this.isSame(theirs, this.values) && !this.aside.some((other) => other.stamp === theirs.stamp)) this.putAside(theirs);
  }

  isSame(first, second) {
    return this.names.every((name) => JSON.stringify(first[name]) === JSON.stringify(second[name]));
  }
}
