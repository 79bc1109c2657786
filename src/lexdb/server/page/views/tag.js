// Tag: a text, and its senses.

import { link, remember } from "../address.js";
import { get, post } from "../api.js";
import { failure, h, load, menu, submitOnControlEnter } from "../dom.js";
import { keeping, settle } from "../drafts.js";
import { languageMenu, languageName, languagesOf } from "../languages.js";
import reading from "./reading.js";

const EXAMPLES = [
  { text: "He sat on the bank of the river. She asked the bank for a loan." },
  { text: "The plant closed, and its workers went on strike." },
  { text: "The bass player caught a bass in the lake." },
  { text: "Il cane dorme sulla riva del fiume.", lang: "it" },
];

export default async function tag(state, lexicons, signal) {
  const methods = (await get("methods", {}, { signal })).map((name) => [name, name]);
  const results = h("div");
  const editor = keeping("tag", h("textarea", {
    name: "text", rows: 3, dir: "auto", "aria-label": "Text", placeholder: "Paste or type a text",
    "data-focus": !state.text, onkeydown: submitOnControlEnter,
  }), state.text);
  const again = () => editor.value && form.requestSubmit();
  const form = h("form.card", { onsubmit: submit }, editor, h("div.controls", {},
    languageMenu(lexicons, state.lang, again),
    menu("Method", "method", methods, state.method, again),
    h("button.primary.last", {}, "Tag"),
  ));
  // Until a language is chosen, none is sent, and so the server checks that the text is in the default one.
  let chosen = Boolean(state.lang);
  form.elements.lang.addEventListener("change", () => (chosen = true));

  function submit(event) {
    event.preventDefault();
    const { text, lang, method } = Object.fromEntries(new FormData(form));
    if (text !== state.text) settle(state.text);
    state = { text, lang: chosen ? lang : undefined, method, under: state.under, word: text === state.text ? state.word : undefined };
    remember("tag", state);
    run();
  }

  function run() {
    const { text, lang: named, method } = state;
    const lang = named ?? form.elements.lang.value;
    load(results, async (signal) => {
      if (!text?.trim()) return welcome(lexicons);
      const functionWords = get("function-words", { lang }, { signal }).catch(() => []);
      try {
        const { sentences } = await (await post("tag", { text, lang: named, method, explain: true }, signal)).json();
        return reading(sentences, { ...state, lang }, new Set(await functionWords), (change) => {
          if (!signal.aborted) remember("tag", (state = { ...state, ...change }), true);
        });
      } catch (error) {
        if (named || error.status !== 400) throw error;
        return failure(error.message, switches(error.message));
      }
    }, showChosenWord);
  }

  function showChosenWord() {
    const word = results.querySelector(".reading:has(.open) .word[aria-pressed=true]");
    word?.scrollIntoView({ block: word.getBoundingClientRect().bottom > innerHeight ? "center" : "nearest" });
  }

  /** A button for each loaded language that the message offers. */
  function switches(message) {
    const offered = [...message.matchAll(/(?<!-)\blang (\w+)/g)].map(([, lang]) => lang);
    return offered.filter((lang) => languagesOf(lexicons).includes(lang)).map((lang) => h("button", { onclick() {
      [form.elements.lang.value, chosen] = [lang, true];
      again();
    } }, `Tag as ${languageName(lang)}`));
  }

  run();
  return [h("h1.unseen", {}, "Tag"), form, results];
}

function welcome(lexicons) {
  const examples = EXAMPLES.filter(({ lang = "en" }) => languagesOf(lexicons).includes(lang));
  return h("div.empty", {},
    h("h2", {}, "Which sense is meant?"),
    h("p", {}, "Each noun, verb, adjective and adverb gets its wordnet sense. Choose a word to see why."),
    h("div.chips", {}, examples.map((example) => h("a.chip", { href: link("tag", example), lang: example.lang }, example.text))));
}
