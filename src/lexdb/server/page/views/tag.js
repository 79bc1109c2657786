// Tag: a text with its senses under the words, and one word's rivals beside it.

import { link, remember } from "../address.js";
import { get, post } from "../api.js";
import { POS, counted, fill, h, load, menu, percent, posLabel, said, submitOnControlEnter } from "../dom.js";
import { languageMenu } from "../languages.js";

const LONGEST_IN_ADDRESS = 4000;
const RIVALS_OPEN = 3;
const EXAMPLES = {
  en: [
    "He sat on the bank of the river. She asked the bank for a loan.",
    "The plant closed, and its workers went on strike.",
    "The bass player caught a bass in the lake.",
  ],
  it: ["Il cane dorme sulla riva del fiume."],
};

export default async function tag(state, lexicons) {
  const methods = (await get("methods")).map((name) => [name, name]);
  const results = h("div");
  const text = h("textarea", {
    name: "text", rows: 3, dir: "auto", "aria-label": "Text", placeholder: "Paste or type a text",
    "data-focus": !state.text, onkeydown: submitOnControlEnter,
  }, state.text);
  const again = () => text.value && form.requestSubmit();
  const form = h("form.card", { onsubmit: submit }, text, h("div.controls", {},
    languageMenu(lexicons, state.lang, again),
    menu("Method", "method", methods, state.method, again),
    h("button.primary.last", {}, "Tag"),
  ));
  let word = state.word;

  function submit(event) {
    event.preventDefault();
    const request = Object.fromEntries(new FormData(form));
    if (request.text !== state.text) word = undefined;
    state = request;
    run();
  }

  function run(opening = false) {
    const request = Object.fromEntries(new FormData(form));
    const kept = { ...request, text: request.text.length > LONGEST_IN_ADDRESS ? null : request.text };
    if (!opening) remember("tag", { ...kept, word });
    load(results, async () => {
      if (!request.text.trim()) return welcome(lexicons);
      const { sentences } = await (await post("tag", { ...request, explain: true })).json();
      return reading(sentences, request.lang, word, (start) => remember("tag", { ...kept, word: (word = start) }, true));
    });
  }

  run(true);
  return [h("h1.unseen", {}, "Tag"), form, results];
}

function welcome(lexicons) {
  const examples = Object.entries(EXAMPLES)
    .filter(([lang]) => lexicons.some((lexicon) => lexicon.lang === lang))
    .flatMap(([lang, texts]) => texts.map((text) => h("a.chip", { href: link("tag", { text, lang }), lang }, text)));
  return h("div.empty", {},
    h("h2", {}, "Which sense is meant?"),
    h("p", {}, "Each noun, verb, adjective and adverb gets its wordnet sense. Choose a word to see why."),
    h("div.chips", {}, examples));
}

function reading(sentences, lang, chosen, onchoose) {
  const panel = h("aside.card.rivals", { "aria-label": "Senses of the chosen word" });
  const buttons = new Map();

  function select(token) {
    for (const [other, button] of buttons) {
      if (other === token || button.tabIndex === 0) {
        [button.ariaPressed, button.tabIndex] = other === token ? ["true", 0] : ["false", -1];
      }
    }
    fill(panel, rivals(token, lang, () => panel.classList.remove("open"))).scrollTop = 0;
  }

  function choose(token) {
    select(token);
    panel.classList.add("open");
    buttons.get(token).focus();
    buttons.get(token).scrollIntoView({ block: "nearest" });
    onchoose(token.start);
  }

  function move(event) {
    if (event.key === "Escape") panel.classList.remove("open");
    const forward = getComputedStyle(event.target).direction === "rtl" ? -1 : 1;
    const step = { ArrowRight: forward, ArrowLeft: -forward }[event.key];
    const next = step && tagged[tagged.findIndex((token) => buttons.get(token) === event.target) + step];
    if (next) choose(next);
  }

  function shown(token, index, tokens) {
    const joined = tokens[index - 1]?.end === token.start;
    if (!token.senses) return h("span.plain", { "data-joined": joined }, token.text);
    buttons.set(token, word(token, () => choose(token)));
    return buttons.get(token);
  }

  const lines = sentences.map(({ tokens }) => h("p.sentence", { dir: "auto", lang }, tokens.map(shown)));
  const tagged = [...buttons.keys()];
  const legend = h("div.legend", {},
    h("span", { role: "status" }, `${counted(tagged.length, "word")} tagged in ${counted(sentences.length, "sentence")}`),
    Object.keys(POS).map(posLabel));
  if (tagged.length) select(tagged.find((token) => token.start === Number(chosen)) ?? tagged[0]);
  panel.classList.toggle("open", chosen !== undefined);
  return h("div.reading", {}, h("section.card", { onkeydown: move }, lines, legend), tagged.length > 0 && panel);
}

function word(token, onclick) {
  const attributes = { type: "button", "data-pos": token.pos, "aria-pressed": "false", tabindex: -1, onclick };
  return h("button.word", { ...attributes, title: token.definition },
    h("span.text", {}, token.text),
    h("span.meter", { "--share": token.confidence }),
    h("span.gist", { dir: "ltr" }, h("b", {}, percent(token.confidence)), said("span", token.definition ?? token.lemma)));
}

function rivals(token, lang, close) {
  return [
    h("header", {},
      said("h2.headword", token.lemma, lang),
      posLabel(token.pos),
      h("span.muted.last", {}, counted(token.senses.length, "sense")),
      h("button.close", { type: "button", "aria-label": "Close", onclick: close }, "×")),
    token.senses.map((sense, rank) => h("details.rival", { open: rank < RIVALS_OPEN, "data-pos": sense.pos },
      h("summary", {},
        h("b", {}, percent(sense.confidence), h("span.meter", { "--share": sense.confidence })),
        said("span.gloss", sense.definition ?? "No gloss is loaded.")),
      h("a.id", { href: link("browse", { q: sense.lemma, lang, concept: sense.concept }) },
        sense.sense_key ?? sense.pwn30 ?? sense.synset),
      sense.evidence?.length > 0 && h("ul.evidence", { "aria-label": "Evidence" }, sense.evidence.map(evidence)))),
  ];
}

function evidence({ kind, share, words }) {
  return h("li", { "data-against": share < 0 },
    h("span", {}, kind),
    h("span.balance", { "--share": Math.abs(share) }),
    h("span.share", {}, `${share < 0 ? "−" : "+"}${percent(Math.abs(share))}`),
    said("span.words", words.join(", ")));
}
