// A tagged text, with its senses under the words and one word's rivals beside it.

import { get, post } from "../api.js";
import { counted, fill, h, load, percent, posLabel, said, save, settled } from "../dom.js";
import { POS } from "../words.js";
import Corrections, { NONE } from "./corrections.js";
import rivals from "./rivals.js";

const CONTENT = ["NOUN", "PROPN", "VERB", "ADJ", "ADV"];

/** `onchange` is told what has changed of the view's `state`. */
export default function reading(sentences, state, functionWords, onchange) {
  const { lang } = state;
  const panel = h("aside.card.rivals", { "aria-label": "Senses of the chosen word" });
  const buttons = new Map();
  const corrections = new Corrections(state);
  const download = h("button.last", { type: "button", onclick: () => save(corrections.file(sentences), "corrected.jsonl") });
  let selected;

  function draw(token) {
    const chosen = corrections.of(token);
    const sense = chosen ?? token;
    buttons.get(token).dataset.pos = sense.pos ?? "";
    buttons.get(token).title = sense.definition ?? "";
    return fill(buttons.get(token),
      h("span.text", {}, token.text),
      h("span.meter", { "--share": chosen ? 1 : token.confidence }),
      h("span.gist", { dir: "ltr" },
        h("b", {}, chosen ? "yours" : percent(token.confidence)),
        said("span", chosen === NONE ? "no sense fits" : sense.definition ?? sense.lemma)));
  }

  function countCorrections() {
    const count = tagged.filter((token) => corrections.of(token)).length;
    fill(download, count ? `Download with ${counted(count, "correction")}` : "Download");
  }

  function correct(sense) {
    corrections.toggle(selected, sense);
    draw(selected);
    countCorrections();
  }

  function select(token) {
    for (const each of [selected, token].filter(Boolean)) {
      [buttons.get(each).ariaPressed, buttons.get(each).tabIndex] = each === token ? ["true", 0] : ["false", -1];
    }
    selected = token;
    fill(panel, rivals(token, lang, { close, correct, chosen: () => corrections.of(token) })).scrollTop = 0;
  }

  function choose(token) {
    select(token);
    panel.classList.add("open");
    buttons.get(token).focus();
    buttons.get(token).scrollIntoView({ block: "nearest" });
    onchange({ word: token.start });
  }

  function close() {
    panel.classList.remove("open");
    buttons.get(selected).focus();
  }

  function move(event) {
    const forward = getComputedStyle(event.target).direction === "rtl" ? -1 : 1;
    const step = { ArrowRight: forward, ArrowLeft: -forward }[event.key];
    const next = step && tagged[tagged.findIndex((token) => buttons.get(token) === event.target) + step];
    if (next) choose(next);
  }

  /** Where the analyser tells no part of speech, a word that is no function word counts as a content word. */
  function isContent({ text, upos }) {
    return (upos ? CONTENT.includes(upos) : /\p{L}/u.test(text)) && !functionWords.has(text.toLowerCase());
  }

  function shown(token, index, tokens) {
    const joined = tokens[index - 1]?.end === token.start;
    if (token.senses?.length) {
      buttons.set(token, h("button.word", { type: "button", "aria-pressed": "false", tabindex: -1, onclick: () => choose(token) }));
      return draw(token);
    }
    if (!isContent(token)) return h("span.plain", { "data-joined": joined }, token.text);
    return h("span.plain.lacking", { "data-joined": joined, title: "The wordnet has no sense that fits this word" }, token.text);
  }

  const lines = sentences.map(({ tokens }) => h("p.sentence", { dir: "auto", lang }, tokens.map(shown)));
  const tagged = [...buttons.keys()];
  const legend = h("div.legend", {},
    h("span", { role: "status" }, `${counted(tagged.length, "word")} tagged in ${counted(sentences.length, "sentence")}`),
    Object.keys(POS).map(posLabel),
    h("span.lacking", {}, "not in the wordnet"));
  if (tagged.length) select(tagged.find((token) => token.start === Number(state.word)) ?? tagged[0]);
  panel.classList.toggle("open", state.word !== undefined);
  const tools = tagged.length > 0 && h("div.controls.tools", {}, highlighter(buttons, state, onchange), download);
  countCorrections();
  return h("div.reading", { onkeydown: ({ key }) => key === "Escape" && selected && close() },
    h("section.card", {}, tools, h("div", { onkeydown: move }, lines), legend), tagged.length > 0 && panel);
}

/** Mark the words whose sense is one of a word's meanings, or any kind of it. */
function highlighter(buttons, { under, lang }, onchange) {
  const count = h("span.muted", { "aria-live": "polite" });
  const input = h("input", { type: "search", value: under, maxlength: 200, dir: "auto", placeholder: "animal, or a sense’s name" });

  const mark = () => load(count, async (signal) => {
    const q = input.value.trim();
    const meanings = q ? await get("lookup", { q, lang }, { signal }) : [];
    const below = meanings.length ? await conceptsUnder(meanings, [...buttons.keys()], signal) : new Set();
    const marked = [...buttons].filter(([token, button]) => button.classList.toggle("marked", below.has(token.concept)));
    return q && (meanings.length ? counted(marked.length, "match", "matches") : "No such word");
  });

  input.addEventListener("input", settled(() => {
    onchange({ under: input.value });
    mark();
  }));
  if (under) mark();
  return [h("label", {}, "Highlight", input), count];
}

async function conceptsUnder(meanings, tokens, signal) {
  const [above, among] = [meanings, tokens].map((items) => [...new Set(items.map(({ concept }) => Number(concept) || 0))]);
  const query = `SELECT DISTINCT concept FROM ancestors WHERE ancestor IN (${above}) AND concept IN (${among})`;
  const { rows } = await (await post("sql", { query }, signal)).json();
  return new Set(rows.map(({ concept }) => concept));
}
