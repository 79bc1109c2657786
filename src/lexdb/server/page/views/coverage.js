// Coverage: a heat map of wordnets by part of speech, and behind each cell the glosses that are missing.

import { link, remember } from "../address.js";
import { get } from "../api.js";
import { POS, counted, fill, h, loaded, menu, number, said, table } from "../dom.js";
import { byName, languageName } from "../languages.js";

const PAGE = 50;
const MEASURES = {
  with_gloss: "a gloss of their own",
  with_aligned_gloss: "a gloss in any language",
  with_example: "an example of their own",
};

export default async function coverage(state, lexicons) {
  const content = state.lexicon ? missing(state, lexicons) : heatMap(state, lexicons);
  return [h("h1.unseen", {}, "Coverage"), loaded("div", () => content)];
}

function sum(rows, lexicon, pos, column) {
  return rows.filter((row) => row.lexicon === lexicon && (!pos || row.pos === pos)).reduce((n, row) => n + row[column], 0);
}

/** Only none is 0%, and only all is 100%. */
function share(part, whole) {
  const rounded = Math.round((100 * part) / whole);
  return rounded === 0 && part ? "<1%" : rounded === 100 && part < whole ? ">99%" : `${rounded}%`;
}

async function heatMap(state, lexicons) {
  const rows = await get("coverage");
  const map = h("div.heat");

  function cell({ lexicon, label }, pos, measure) {
    const [part, whole] = [measure, "synsets"].map((column) => sum(rows, lexicon, pos, column));
    if (!whole) return h("td.muted", {}, "–");
    const title = `${label}, ${POS[pos] ?? "all"}: ${number(part)} of ${counted(whole, "synset")}`;
    return h("td", {}, h("a",
      { href: link("coverage", { lexicon, pos }), title, "aria-label": title, "--share": part / whole },
      h("b", {}, share(part, whole)), h("small", {}, `of ${number(whole)}`)));
  }

  function draw(measure) {
    const header = ["Wordnet", ...Object.values(POS), "all"].map((name) => h("th", { scope: "col" }, name));
    fill(map, table(header, lexicons.toSorted((a, b) => byName(a.lang, b.lang)).map((lexicon) => [
      h("th", { scope: "row" }, languageName(lexicon.lang), " ", said("span.muted", lexicon.label)),
      [...Object.keys(POS), null].map((pos) => cell(lexicon, pos, measure)),
    ])));
  }

  draw(Object.hasOwn(MEASURES, state.measure) ? state.measure : "with_gloss");
  return h("section.card", {},
    h("div.controls", {},
      menu("Synsets with", "measure", Object.entries(MEASURES), state.measure, ({ target: { value } }) => {
        draw(value);
        remember("coverage", { measure: value }, true);
      }),
      h("span.muted.last", {}, "Choose a cell to list its missing glosses")),
    map);
}

async function missing({ lexicon, pos, page }, lexicons) {
  page = Math.max(parseInt(page) || 1, 1);
  const offset = (page - 1) * PAGE;
  const [rows, gaps] = await Promise.all([
    get("coverage", { lexicon }), get("coverage/missing", { lexicon, pos, offset, limit: PAGE }),
  ]);
  const { label, lang } = lexicons.find((each) => each.lexicon === lexicon);
  const whole = sum(rows, lexicon, pos, "synsets");
  const lacking = whole - sum(rows, lexicon, pos, "with_gloss");
  const turn = (to, text) => h("a.chip", { href: link("coverage", { lexicon, pos, page: to }) }, text);
  const header = ["Words", "Best gloss on offer", "Synset", "Count"].map((name) => h("th", {}, name));
  return h("section.card.gaps", {},
    h("a", { href: link("coverage") }, "← All wordnets"),
    h("h2.headword", {}, h("bdi", {}, label), pos && `: ${POS[pos]}s`),
    h("p.muted", { role: "status" },
      `Without a gloss of their own in ${languageName(lang)}: ${number(lacking)} of ${counted(whole, "synset")}.`,
      lacking > 1 && " The commonest in tagged text come first."),
    gaps.length > 0 && table(header, gaps.map((gap) => [
      h("td.gloss", { dir: "auto", lang }, h("a", { href: link("browse", { lang, concept: gap.concept }) }, gap.lemmas)),
      gap.gloss ? said("td.gloss", gap.gloss, gap.gloss_lang) : h("td.null", {}, "none in any language"),
      h("td.id", {}, gap.pwn30 ?? gap.synset),
      h("td", { "data-number": true }, number(gap.count)),
    ])),
    lacking > PAGE && h("div.controls", {},
      h("span.muted.grow", {}, `Page ${number(page)} of ${number(Math.ceil(lacking / PAGE))}`),
      page > 1 && turn(page - 1, "Previous"),
      offset + PAGE < lacking && turn(page + 1, "Next")));
}
