// SQL: the schema, examples, a query's rows and their download.

import { link, remember } from "../address.js";
import { get, post } from "../api.js";
import { counted, fill, h, load, loaded, number, save, stop, submitOnControlEnter, table } from "../dom.js";
import { keeping, kept, settle } from "../drafts.js";

const ROWS_SHOWN = 500;
const SHORT = 32; // characters of a value that stays on one line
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
  const results = h("div.results");
  const editor = keeping("sql", h("textarea.code", {
    rows: 6, spellcheck: "false", autocapitalize: "off", "aria-label": "Query", placeholder: "SELECT * FROM lexicons",
    "data-focus": true, required: true, onkeydown: submitOnControlEnter,
  }), state.query);
  const examples = Object.entries(EXAMPLES).map(([name, query]) => h("a.chip", { href: link("sql", { query }) }, name));
  const draft = Boolean(kept("sql")) && kept("sql") !== editor.value && h("a.draft", { href: link("sql") }, "Back to what you typed");
  const form = h("form.card", { onsubmit: submit }, editor, h("div.controls", {},
    h("div.chips.grow", {}, examples, draft),
    h("button.stop", { type: "button", onclick: stopRunning }, "Stop"),
    h("button.primary", {}, "Run")));

  function submit(event) {
    event.preventDefault();
    if (editor.value !== state.query) settle(state.query);
    remember("sql", (state = { query: editor.value }));
    run();
  }

  function stopRunning() {
    results.querySelectorAll("[aria-busy]").forEach(stop);
    if (results.ariaBusy) fill(results, h("p.empty", { role: "status" }, "Stopped."));
    stop(results);
    editor.focus();
  }

  function insert(name) {
    editor.setRangeText(name, editor.selectionStart, editor.selectionEnd, "end");
    editor.dispatchEvent(new Event("input"));
    editor.focus();
  }

  function run() {
    results.querySelectorAll("[aria-busy]").forEach(stop);
    load(results, async (signal) => (state.query ? rows(state.query, signal) : h("div.empty", {},
      h("h2", {}, "Ask the database"), h("p", {}, "Write one SELECT in DuckDB’s SQL, or start from an example."))));
  }

  run();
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

async function rows(query, signal) {
  const start = performance.now();
  const answer = await (await post("sql", { query, limit: ROWS_SHOWN }, signal)).text();
  const { columns, rows, truncated } = JSON.parse(answer, exactly);
  const size = truncated ? `The first ${number(ROWS_SHOWN)} rows` : counted(rows.length, "row");
  const trouble = h("div");
  const downloads = Object.entries(FORMATS).map(([format, name]) =>
    h("button", { type: "button", onclick: () => load(trouble, (signal) => download(query, format, signal)) }, name));
  const total = h("div.muted", {}, truncated && h("button", { type: "button", onclick: () => load(total, count) }, "Count all"));
  const count = async (signal) => {
    const counting = `SELECT count(*) AS n FROM query('${query.replaceAll("'", "''")}')`;
    const { rows: [{ n }] } = await (await post("sql", { query: counting }, signal)).json();
    return `${counted(n, "row")} in all`;
  };
  const header = columns.map((name) => h("th", { "data-number": isNumber(rows[0]?.[name]) }, name));
  return h("section.card.rows", {},
    h("div.controls", {},
      h("span.muted", { role: "status" }, `${size} in ${number(Math.round(performance.now() - start))} ms`),
      total,
      h("div.chips.last", {}, h("span.muted", {}, "Download all"), downloads)),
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
  const text = typeof value === "string" ? value : JSON.stringify(value);
  return h(text.length > SHORT ? "td.long" : "td", { dir: "auto", "data-number": isNumber(value) }, text);
}

async function download(query, format, signal) {
  save(await (await post("sql", { query, format }, signal)).blob(), `lexdb.${format}`);
}
