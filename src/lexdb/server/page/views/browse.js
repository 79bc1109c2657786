// Browse: a word's senses, and for one of them its glosses in every language, relations and neighbours.

import { link, remember } from "../address.js";
import { get } from "../api.js";
import { counted, fill, h, load, loaded, menu, posLabel, said } from "../dom.js";
import { gloss } from "../glosses.js";
import { byName, languageMenu, languageName } from "../languages.js";
import { POS, posName } from "../words.js";
import graph from "./graph.js";

const LANGUAGES_SHOWN = 6;
const EXAMPLES_SHOWN = 2;
const PATHS_SHOWN = 3;
const EXAMPLES = ["bank", "geese", "take place", "dog.n.01", "09213565-n"];

export default async function browse(state, lexicons) {
  const again = () => form.elements.q.value && form.requestSubmit();
  const form = h("form.card.controls", { role: "search", onsubmit: submit },
    h("input.grow", {
      name: "q", type: "search", value: state.q, dir: "auto", required: true, maxlength: 200, autocapitalize: "off",
      "aria-label": "Word", placeholder: "A word, or the name of a sense", "data-focus": !state.q,
    }),
    languageMenu(lexicons, state.lang, again),
    menu("Part of speech", "pos", [["", "any"], ...Object.entries(POS)], state.pos, again),
    h("button.primary.last", {}, "Look up"));

  function submit(event) {
    event.preventDefault();
    remember("browse", (state = Object.fromEntries(new FormData(form))));
    run();
  }

  const results = h("div");
  const run = () => load(results, async (signal) => (state.q || state.concept ? entry(state, signal) : welcome(lexicons)));
  run();
  return [h("h1.unseen", {}, "Browse"), form, results];
}

const wordLink = (q, lang, text = q) => h("a.chip", { href: link("browse", { q, lang }), dir: "auto" }, text);
/** A link that keeps the reader's language, even through a concept that has no word in it. */
const senseLink = ({ lemma, lang, concept }, reading = lang) =>
  link("browse", { q: lang === reading ? lemma : null, lang: reading, concept });

function welcome(lexicons) {
  return h("div.empty", {},
    h("h2", {}, "Look a word up"),
    h("p", {}, "Any form of it will do, and so will a sense key, an offset, an ILI or one of NLTK’s names."),
    lexicons.some(({ lang }) => lang === "en") && h("div.chips", {}, EXAMPLES.map((q) => wordLink(q, "en"))));
}

async function notFound({ q, lang, pos }) {
  const title = h("h2", {}, `No ${POS[pos] ?? "word"} “`, h("bdi", {}, q), "”");
  const classes = [...new Set((pos ? await get("lookup", { q, lang }) : []).map((sense) => sense.pos))];
  if (classes.length) {
    return h("div.empty", {}, title, h("p", {}, "It has senses as another part of speech."), h("div.chips", {},
      classes.map((pos) => h("a.chip", { href: link("browse", { q, lang, pos: POS[pos] && pos }) }, `${q} (${posName(pos)})`))));
  }
  const { spellings, languages } = await get("suggestions", { q, lang });
  return h("div.empty", {},
    title,
    h("p", {}, spellings.length + languages.length ? "Perhaps you mean one of these." : "Check its spelling and language."),
    h("div.chips", {},
      spellings.map((word) => wordLink(word, lang)),
      languages.map((other) => wordLink(q, other, `${q} (${languageName(other)})`))));
}

async function entry(state, signal) {
  const { q, lang, pos, concept } = state;
  const senses = q ? await get("lookup", { q, lang, pos }, { signal }) : [];
  const wanted = (sense) => String(sense.concept) === concept;
  if (concept && !senses.some(wanted)) senses.push(await get(`synsets/${encodeURIComponent(concept)}`, { lang }));
  if (!senses.length) return notFound(state);

  const detail = h("div.detail");
  const buttons = new Map(senses.map((sense) => [sense, h("button.sense", { type: "button", onclick: () => choose(sense) },
    h("span.id", {}, sense.rank), gloss(sense, senses))]));

  function select(sense) {
    for (const [other, button] of buttons) button.ariaPressed = String(other === sense);
    fill(detail, heading(sense), translations(sense), relations(sense, lang), paths(sense, lang), neighbours(sense));
  }

  function choose(sense) {
    select(sense);
    if (!signal.aborted) remember("browse", { ...state, concept: sense.concept }, true);
    detail.firstChild.scrollIntoView({ block: "nearest" });
  }

  select(senses.find(wanted) ?? senses[0]);
  const words = Map.groupBy(senses, ({ lemma, pos }) => `${lemma?.toLowerCase()} ${pos}`);
  const list = [...words.values()].map((group) => h("section", { "data-pos": group[0].pos },
    h("h2", {}, said("span.gloss", group[0].lemma, group[0].lang), " ", posLabel(group[0].pos)),
    group.map((sense) => buttons.get(sense))));
  return h("div.entry", {}, h("aside.card.senses", { "aria-label": "Senses" }, list), detail);
}

function heading(sense) {
  const names = [sense.sense_key, sense.pwn30 ?? sense.synset, sense.ili, sense.supersense].filter(Boolean);
  return h("header.card", {},
    h("h2", {}, said("span.headword", sense.lemma ?? sense.synset, sense.lang), " ", posLabel(sense.pos)),
    said("p.gloss.definition", sense.definition),
    h("p.names", {}, names.map((name) => h("span.id", {}, name)), h("span.muted", {}, sense.lexicon)));
}

function translations({ lang: own, concept, lemmas, definitions, examples }) {
  const order = (lang) => (lang === own ? 0 : lang === "en" ? 1 : definitions[lang] ? 2 : 3);
  const languages = Object.keys({ ...lemmas, ...definitions, ...examples });
  const cards = languages.sort((a, b) => order(a) - order(b) || byName(a, b)).map((lang) => h("div.language", {},
    h("h4.muted", {}, languageName(lang)),
    h("p.lemmas", { lang, dir: "auto" }, lemmas[lang]?.map((lemma) => h("a", { href: senseLink({ lemma, lang, concept }) }, lemma))),
    definitions[lang]?.map((text) => said("p.gloss", text, lang)),
    folded(examples[lang]?.map((text) => said("p.gloss.example", text, lang)) ?? [], EXAMPLES_SHOWN, "example", "div")));
  return h("section.card", {},
    h("h3.caption", {}, "Across languages"), folded(cards, LANGUAGES_SHOWN, "language", "div.languages"));
}

/** The first items in one `box`, and the rest in another that opens on request. */
function folded(items, shown, noun, box) {
  const rest = items.slice(shown);
  const more = h("details", {}, h("summary", {}, counted(rest.length, `more ${noun}`)), h(box, {}, rest));
  return [h(box, {}, items.slice(0, shown)), rest.length > 0 && more];
}

function relations(sense, reading) {
  const linkTo = (target) => senseLink(target, reading);
  const content = Object.keys(sense.relations).length ? graph(sense, linkTo) : h("p.muted", {}, "It has none.");
  return h("section.card", {}, h("h3.caption", {}, "Relations"), content);
}

function paths({ concept }, reading) {
  return h("section.card", {}, h("h3.caption", {}, "Paths from the root"), loaded("div.paths", async () => {
    const found = await get("hypernym-paths", { name: concept, lang: reading });
    const steps = (path) => h("ol", {}, path.map((step) => h("li", {},
      h("a.gloss", { href: senseLink(step, reading), dir: "auto", lang: step.lang }, step.lemma ?? step.synset))));
    return found.some((path) => path.length > 1) ? folded(found.map(steps), PATHS_SHOWN, "path", "div") : h("p.muted", {}, "Nothing is above it.");
  }));
}

function neighbours({ lemma, lang, pos }) {
  return h("section.card", {}, h("h3.caption", {}, "Embedding neighbours"), loaded("div.neighbours", async () => {
    const rows = await get("neighbours", { q: lemma ?? "", lang, pos: POS[pos] && pos, top: 15 });
    if (!rows.length) return h("p.muted", {}, "The loaded vectors lack this word.");
    return [...Map.groupBy(rows, ({ source }) => source)].map(([source, near]) => [
      h("p.muted", {}, source),
      h("div.chips", {}, near.map(({ neighbour, similarity }) =>
        wordLink(neighbour, lang, [h("bdi", { lang }, neighbour), " ", h("span.id", {}, similarity.toFixed(2))]))),
    ]);
  }));
}
