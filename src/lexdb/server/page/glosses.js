import { get } from "./api.js";
import { h, said } from "./dom.js";

/** A sense's gloss. Where another of `senses` reads the same, the English one follows, to tell them apart. */
export function gloss(sense, senses) {
  const { concept, definition } = sense;
  const element = said("span.gloss", definition ?? "No gloss is loaded.");
  if (definition && senses.some((other) => other.concept !== concept && other.definition === definition)) {
    get(`synsets/${concept}`).then(({ definitions: { en = [] } }) => {
      if (en[0] && en[0] !== definition) element.append(h("span.muted.english", { lang: "en", dir: "ltr" }, en[0]));
    }, () => {});
  }
  return element;
}
