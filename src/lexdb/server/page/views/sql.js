// SQL: the schema, examples, a query's rows and their download.

import { link, remember } from "../address.js";
import { get, post } from "../api.js";
import { counted, h, load, loaded, number, submitOnControlEnter, table } from "../dom.js";

const ROWS_SHOWN = 500;
const FORMATS = { csv: "CSV", json: "JSON", parquet: "Parquet" };
const EXAMPLES = {
  "What is loaded": "SELECT lexicon, lang, label, license\nFROM lexicons\nORDER BY lang",
  "Most ambiguous words":
    "SELECT lang, lemma, pos, count(DISTINCT concept) AS senses\nFROM senses\nGROUP BY ALL\nORDER BY senses DESC, lemma\nLIMIT 20",
  "Dog in every language":
    "SELECT lang, string_agg(DISTINCT lemma, ', ' ORDER BY lemma) AS words\nFROM senses\nWHERE pwn30 = '02084071-n'\nGROUP BY lang\nORDER BY lang",
  "Kinds of animal":
    "SELECT depth, label, definition\nFROM ancestors JOIN concepts USING (concept)\nWHERE ancestor = (SELECT concept FROM concepts WHERE pwn30 = '00015388-n')\nORDER BY depth, label",
  Antonyms:
    "SELECT DISTINCT source_lemma, target_lemma\nFROM sense_relations\nWHERE type = 'antonym' AND source_lemma < target_lemma\nORDER BY ALL",
};

export default async function sql(state) {
  const results = h("div");
  const editor = h("textarea.code", {
    rows: 6, spellcheck: "false", autocapitalize: "off", "aria-label": "Query", placeholder: "SELECT * FROM lexicons",
    "data-focus": true, required: true, onkeydown: submitOnControlEnter,
  }, state.query);
  const examples = Object.entries(EXAMPLES).map(([name, query]) => h("a.chip", { href: link("sql", { query }) }, name));
  const form = h("form.card", { onsubmit: submit }, editor,
    h("div.controls", {}, h("div.chips.grow", {}, examples), h("button.primary.last", {}, "Run")));

  function submit(event) {
    event.preventDefault();
    remember("sql", { query: editor.value });
    load(results, () => rows(editor.value));
  }

  function insert(name) {
    editor.setRangeText(name, editor.selectionStart, editor.selectionEnd, "end");
    editor.focus();
  }

  load(results, async () => (state.query ? rows(state.query) : h("div.empty", {},
    h("h2", {}, "Ask the database"), h("p", {}, "Write one SELECT in DuckDB’s SQL, or start from an example."))));
  const side = loaded("aside.card.schema", () => schema(insert));
  return [h("h1.unseen", {}, "SQL"), h("div.console", {}, h("div", {}, form, results), side)];
}

async function schema(insert) {
  const views = Map.groupBy(await get("schema"), ({ view }) => view);
  return [h("h2.caption", {}, "Schema"), [...views].map(([view, columns]) => h("details", {},
    h("summary.code", {}, view),
    h("p.muted", {}, columns[0].view_comment),
    columns.map(({ column, type, comment }) => h("div.column", {},
      h("button.code", { type: "button", title: "Insert into the query", onclick: () => insert(column) }, column),
      h("span.id", {}, type.toLowerCase()),
      h("p.muted", {}, comment)))))];
}

async function rows(query) {
  const start = performance.now();
  const answer = await (await post("sql", { query, limit: ROWS_SHOWN })).text();
  const { columns, rows, truncated } = JSON.parse(answer, exactly);
  const size = truncated ? `The first ${number(ROWS_SHOWN)} rows` : counted(rows.length, "row");
  const trouble = h("div");
  const downloads = Object.entries(FORMATS).map(([format, name]) =>
    h("button", { type: "button", onclick: () => load(trouble, () => download(query, format)) }, name));
  const header = columns.map((name) => h("th", { "data-number": isNumber(rows[0]?.[name]) }, name));
  return h("section.card.rows", {},
    h("div.controls", {},
      h("span.muted.grow", { role: "status" }, `${size} in ${number(Math.round(performance.now() - start))} ms`),
      h("div.chips", {}, h("span.muted", {}, "Download all"), downloads)),
    trouble,
    table(header, rows.map((row) => columns.map((name) => cell(row[name])))));
}

/** Keep the digits of numbers that JavaScript would round. */
function exactly(key, value, context) {
  return context && typeof value === "number" && Math.abs(value) >= 2 ** 53 ? JSON.rawJSON(context.source) : value;
}

const isNumber = (value) => typeof value === "number" || Boolean(JSON.isRawJSON?.(value));

function cell(value) {
  if (value === null) return h("td.null", {}, "null");
  return h("td", { dir: "auto", "data-number": isNumber(value) }, typeof value === "string" ? value : JSON.stringify(value));
}

async function download(query, format) {
  const href = URL.createObjectURL(await (await post("sql", { query, format })).blob());
  h("a", { href, download: `lexdb.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
