// The senses that a word might have, each with its evidence.

import { link } from "../address.js";
import { counted, h, percent, posLabel, said } from "../dom.js";
import { gloss } from "../glosses.js";
import { evidenceMeaning } from "../words.js";
import { NONE } from "./corrections.js";

const OPEN = 3;

export default function rivals({ text, senses }, lang, { close, correct, chosen }) {
  const choices = new Map();
  const showChoice = () => choices.forEach((button, sense) => (button.ariaPressed = String(sense === chosen())));
  for (const sense of [...senses, NONE]) {
    const onclick = () => {
      correct(sense);
      showChoice();
    };
    choices.set(sense, h("button.choice", { type: "button", onclick }, sense === NONE ? "No sense fits" : "This is right"));
  }
  showChoice();
  // A form such as "stato" belongs to several words, and then each sense says to which.
  const mixed = senses.some(({ lemma, pos }) => pos !== senses[0].pos || lemma.toLowerCase() !== senses[0].lemma.toLowerCase());
  const kinds = [...new Set(senses.flatMap(({ evidence = [] }) => evidence.map(({ kind }) => kind)))];
  return [
    h("header", {},
      said("h2.headword", mixed ? text : senses[0].lemma, lang),
      !mixed && posLabel(senses[0].pos),
      h("span.muted.last", {}, counted(senses.length, "sense")),
      h("button.close", { type: "button", "aria-label": "Close", onclick: close }, "×")),
    senses.map((sense, rank) => h("details.rival", { open: rank < OPEN || sense === chosen(), "data-pos": sense.pos },
      h("summary", {},
        h("b", {}, percent(sense.confidence), h("span.meter", { "--share": sense.confidence })),
        h("span", {}, mixed && h("span.lemma", {}, h("bdi", { lang }, sense.lemma), " ", posLabel(sense.pos)), gloss(sense, senses))),
      h("div.controls", {},
        h("a.id", { href: link("browse", { q: sense.lemma, lang, concept: sense.concept }) },
          sense.sense_key ?? sense.pwn30 ?? sense.synset),
        choices.get(sense)),
      sense.evidence?.length > 0 && h("ul.evidence", { "aria-label": "Evidence" }, sense.evidence.map(evidence)))),
    h("div.controls.no-sense", {}, choices.get(NONE)),
    kinds.length > 0 && h("details.key", {},
      h("summary", {}, "What the evidence means"),
      h("p", {}, "A bar is how far one kind of evidence moves a sense, for it or against it, as a share of what all kinds do."),
      h("dl", {}, kinds.map((kind) => [h("dt", {}, kind), h("dd", {}, evidenceMeaning(kind))]))),
  ];
}

function evidence({ kind, share, words }) {
  return h("li", { "data-against": share < 0 },
    h("span", { title: evidenceMeaning(kind) }, kind),
    h("span.balance", { "--share": Math.abs(share) }),
    h("span.share", {}, `${share < 0 ? "−" : "+"}${percent(Math.abs(share))}`),
    said("span.words", words.join(", ")));
}
