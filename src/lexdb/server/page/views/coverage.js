// Coverage: a heat map of wordnets by part of speech, and behind each cell what is missing.

import { link, remember } from "../address.js";
import { get } from "../api.js";
import { counted, fill, h, loaded, menu, number, pager, said, table } from "../dom.js";
import { byName, languageName } from "../languages.js";
import { POS } from "../words.js";

const PAGE = 50;
const MEASURES = {
  with_gloss: { having: "a gloss of their own", lacks: "gloss" },
  with_aligned_gloss: { having: "a gloss in any language", lacks: "aligned gloss" },
  with_example: { having: "an example of their own", lacks: "example" },
};
const COLUMNS = { ...POS, all: "all" };

export default async function coverage(state, lexicons) {
  const measure = Object.hasOwn(MEASURES, state.measure) ? state.measure : "with_gloss";
  const page = Math.max(parseInt(state.page) || 1, 1);
  const part = !state.lexicon ? heatMap : state.problems ? problems : missing;
  return [h("h1.unseen", {}, "Coverage"), loaded("div", () => part({ ...state, measure, page }, lexicons))];
}

function sum(rows, lexicon, pos, column) {
  return rows.filter((row) => row.lexicon === lexicon && (!POS[pos] || row.pos === pos)).reduce((n, row) => n + row[column], 0);
}

/** Only none is 0%, and only all is 100%. */
function share(part, whole) {
  const rounded = Math.round((100 * part) / whole);
  return rounded === 0 && part ? "<1%" : rounded === 100 && part < whole ? ">99%" : `${rounded}%`;
}

async function heatMap({ measure, sort = "name", reversed }, lexicons) {
  const rows = await get("coverage");
  const map = h("div.heat");
  const counts = ({ lexicon }, pos) => [measure, "synsets"].map((column) => sum(rows, lexicon, pos, column));

  function cell(wordnet, pos) {
    const [part, whole] = counts(wordnet, pos);
    if (!whole) return h("td.muted", {}, "–");
    const title = `${wordnet.label}, ${COLUMNS[pos]}: ${number(part)} of ${counted(whole, "synset")}`;
    return h("td", {}, h("a",
      { href: link("coverage", { lexicon: wordnet.lexicon, pos: POS[pos] && pos, measure }), title, "aria-label": title, "--share": part / whole },
      h("b", {}, share(part, whole)), h("small", {}, `of ${number(whole)}`)));
  }

  /** Names ascend. Shares descend, and the larger wordnet breaks a tie. */
  function order(a, b) {
    if (!COLUMNS[sort]) return byName(a.lang, b.lang);
    const [[partA, wholeA], [partB, wholeB]] = [counts(a, sort), counts(b, sort)];
    return (partB / wholeB || 0) - (partA / wholeA || 0) || wholeB - wholeA;
  }

  function heading([column, name]) {
    const direction = (column === "name") === !reversed ? "ascending" : "descending";
    return h("th", { scope: "col", "aria-sort": column === sort && direction }, h("button", { type: "button", onclick() {
      [sort, reversed] = [column, column === sort && !reversed ? "yes" : undefined];
      change();
      map.querySelector("[aria-sort] button").focus();
    } }, name));
  }

  function draw() {
    const sorted = lexicons.toSorted((a, b) => (reversed ? order(b, a) : order(a, b)));
    fill(map, table(Object.entries({ name: "Wordnet", ...COLUMNS }).map(heading), sorted.map((wordnet) => [
      h("th", { scope: "row" }, languageName(wordnet.lang), " ", said("span.muted", wordnet.label)),
      Object.keys(COLUMNS).map((pos) => cell(wordnet, pos)),
    ])));
  }

  function change() {
    draw();
    remember("coverage", { measure, sort, reversed }, true);
  }

  draw();
  const measures = Object.entries(MEASURES).map(([name, { having }]) => [name, having]);
  return h("section.card", {},
    h("div.controls", {},
      menu("Synsets with", "measure", measures, measure, ({ target }) => change((measure = target.value))),
      h("span.muted.last", {}, "Choose a cell to list what is missing, or a heading to sort")),
    map);
}

async function missing({ lexicon, pos, measure, page }, lexicons) {
  const { having, lacks } = MEASURES[measure];
  const [rows, gaps] = await Promise.all([
    get("coverage", { lexicon }), get("coverage/missing", { lexicon, pos, lacks, offset: (page - 1) * PAGE, limit: PAGE }),
  ]);
  const { label, lang } = lexicons.find((each) => each.lexicon === lexicon);
  const whole = sum(rows, lexicon, pos, "synsets");
  const lacking = whole - sum(rows, lexicon, pos, measure);
  const header = ["Words", lacks === "example" ? "Gloss" : "Best gloss on offer", "Synset", "Count"].map((name) => h("th", {}, name));
  return h("section.card.gaps", {},
    h("div.controls", {},
      h("a", { href: link("coverage", { measure }) }, "← All wordnets"),
      h("a.last", { href: link("coverage", { lexicon, problems: "all" }) }, "Its problems")),
    h("h2.headword", {}, h("bdi", {}, label), pos && `: ${POS[pos]}s`),
    h("p.muted", { role: "status" },
      `Without ${having}: ${number(lacking)} of ${counted(whole, "synset")} in ${languageName(lang)}.`,
      lacking > 1 && " The commonest in tagged text come first."),
    gaps.length > 0 && table(header, gaps.map((gap) => [
      h("td.gloss", { dir: "auto", lang }, h("a", { href: link("browse", { lang, concept: gap.concept }) }, gap.lemmas)),
      gap.gloss ? said("td.gloss", gap.gloss, gap.gloss_lang) : h("td.null", {}, "none in any language"),
      h("td.id", {}, gap.pwn30 ?? gap.synset),
      h("td", { "data-number": true }, number(gap.count)),
    ])),
    pager(page, Math.ceil(lacking / PAGE), (page) => link("coverage", { lexicon, pos, measure, page })));
}

async function problems({ lexicon, problems: chosen, page }, lexicons) {
  const code = chosen === "all" ? null : chosen;
  const { counts, problems } = await get("problems", { lexicon, code, offset: (page - 1) * PAGE, limit: PAGE });
  const totals = { all: Object.values(counts).reduce((a, b) => a + b, 0), ...counts };
  const filter = ([problems, count]) => h("a.chip",
    { href: link("coverage", { lexicon, problems }), "aria-current": problems === chosen && "true" }, `${problems} ${number(count)}`);
  return h("section.card.problems", {},
    h("a", { href: link("coverage") }, "← All wordnets"),
    h("h2.headword", {}, h("bdi", {}, lexicons.find((each) => each.lexicon === lexicon).label), ": problems"),
    totals.all ? h("div.chips", {}, Object.entries(totals).map(filter)) : h("p.muted", {}, "None was found."),
    problems.length > 0 && table(["Line", "Code", "Severity", "What is wrong"].map((name) => h("th", {}, name)), problems.map((problem) => [
      h("td", {}, problem.line), h("td.id", {}, problem.code), h("td", {}, problem.severity), said("td", problem.message),
    ])),
    pager(page, Math.ceil(totals[chosen] / PAGE), (page) => link("coverage", { lexicon, problems: chosen, page })));
}
