// Show the view that the address names.

import { current } from "./address.js";
import { get } from "./api.js";
import { counted, h, load, stopAll } from "./dom.js";
import { languagesOf } from "./languages.js";
import browse from "./views/browse.js";
import coverage from "./views/coverage.js";
import sql from "./views/sql.js";
import tag from "./views/tag.js";

const WATCH_MILLISECONDS = 2000;
const views = new Map(Object.entries({ tag, browse, coverage, sql }));
const main = document.querySelector("main");
let shown = null; // the wordnets that the view was drawn for

function show() {
  const { view, state } = current();
  const name = views.has(view) ? view : "tag";
  for (const tab of document.querySelectorAll(".masthead nav a")) {
    tab.ariaCurrent = tab.hash === `#/${name}` ? "page" : null;
    if (tab.ariaCurrent) document.title = `${tab.textContent} · lexdb`;
  }
  stopAll();
  shown = null;
  load(main, async (signal) => {
    const { lexicons, advice } = await wordnets({ signal });
    const totals = [counted(lexicons.length, "wordnet"), counted(languagesOf(lexicons).length, "language")];
    document.querySelector("#loaded").textContent = totals.join(" · ");
    // Drawing a view again would take the focus from someone who is typing, so only these are watched.
    if (!lexicons.length || name === "coverage") shown = JSON.stringify(lexicons);
    return lexicons.length ? views.get(name)(state, lexicons, signal) : nothingLoaded(advice);
  }, () => {
    scrollTo(0, 0);
    (main.querySelector("[data-focus]") ?? main).focus({ preventScroll: true });
  });
}

async function wordnets(options) {
  try {
    const lexicons = await get("lexicons", {}, options);
    if (!lexicons.length) await get("coverage", {}, options); // whose refusal has the command that loads one
    return { lexicons };
  } catch (error) {
    if (error.status !== 400) throw error;
    return { lexicons: [], advice: error.message };
  }
}

function nothingLoaded(advice) {
  const [cause, command] = advice.split(/ Run: (?=lexdb )/);
  return h("div.empty", {},
    h("h2", {}, "No wordnet yet"),
    h("p", {}, cause, command && " Where the server runs, type:"),
    command && h("p.card.code", {}, command),
    h("p", {}, "This page comes alive when one is loaded."));
}

async function watch() {
  const before = shown;
  const now = before && !document.hidden && (await wordnets({ quiet: true }).catch(() => null));
  if (now && before === shown && JSON.stringify(now.lexicons) !== shown) show();
  setTimeout(watch, WATCH_MILLISECONDS);
}

addEventListener("popstate", show);
show();
watch();
