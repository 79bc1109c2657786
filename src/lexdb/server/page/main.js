// Show the view that the address names.

import { current } from "./address.js";
import { get } from "./api.js";
import { counted, load } from "./dom.js";
import { languagesOf } from "./languages.js";
import browse from "./views/browse.js";
import coverage from "./views/coverage.js";
import sql from "./views/sql.js";
import tag from "./views/tag.js";

const views = new Map(Object.entries({ tag, browse, coverage, sql }));
const main = document.querySelector("main");

async function show() {
  const { view, state } = current();
  const name = views.has(view) ? view : "tag";
  for (const tab of document.querySelectorAll(".masthead nav a")) {
    tab.ariaCurrent = tab.hash === `#/${name}` ? "page" : null;
    if (tab.ariaCurrent) document.title = `${tab.textContent} · lexdb`;
  }
  await load(main, async () => {
    const lexicons = await get("lexicons"); // each time, since an ingest may have added one
    const totals = [counted(lexicons.length, "wordnet"), counted(languagesOf(lexicons).length, "language")];
    document.querySelector("#loaded").textContent = totals.join(" · ");
    return views.get(name)(state, lexicons);
  });
  scrollTo(0, 0);
  (main.querySelector("[data-focus]") ?? main).focus({ preventScroll: true });
}

addEventListener("hashchange", show);
show();
