// Show the view that the address names.
"use strict";

(() => {
  let setup = null;

  function route() {
    const [, wanted, query] = location.hash.match(/^#?([^?]*)\??(.*)$/);
    const name = views.has(wanted) ? wanted : "check";
    // A link's text becomes the draft. Were it left in the address, a reload would undo what is typed next.
    if (query) history.replaceState(null, "", `#${name}`);
    for (const each of views.keys()) {
      byId(`view-${each}`).hidden = each !== name;
      const link = document.querySelector(`nav [href="#${each}"]`);
      if (each === name) link.setAttribute("aria-current", "page");
      else link.removeAttribute("aria-current");
    }
    byId("replaced").hidden = byId("aside").hidden = true;
    views.get(name)(new URLSearchParams(query), setup);
  }

  async function load() {
    setup = await fetch("api/page/setup").then((response) => (response.ok ? response.json() : null)).catch(() => null);
    if (!setup) return setTimeout(load, RETRY);
    document.querySelector('nav [href="#practice"]').hidden = !setup.questions.length;
    if (/^#(policy|practice)/.test(location.hash)) route();
  }

  window.onhashchange = route;
  route();
  load();
})();
