// A reader's own choices of sense, and the text with them as lexdb's JSON Lines. The server never sees them.

import { keep, kept } from "../drafts.js";

export const NONE = "none"; // no sense fits

export default class Corrections {
  #name;
  #chosen; // concepts, by where their tokens start

  constructor({ text, lang }) {
    this.#name = `corrections ${lang} ${text}`;
    this.#chosen = kept(this.#name) ?? {};
  }

  /** The token's chosen sense, or NONE, or undefined. */
  of({ start, senses }) {
    return this.#chosen[start] === NONE ? NONE : senses?.find(({ concept }) => concept === this.#chosen[start]);
  }

  /** Choosing the same again takes the choice back. */
  toggle(token, sense) {
    if (this.of(token) === sense) delete this.#chosen[token.start];
    else this.#chosen[token.start] = sense.concept ?? NONE;
    keep(this.#name, this.#chosen);
  }

  file(sentences) {
    const line = (sentence) => `${JSON.stringify({ ...sentence, tokens: sentence.tokens.map((token) => this.#written(token)) })}\n`;
    return new Blob(sentences.map(line));
  }

  /** A sense without a confidence is a correction. */
  #written(token) {
    const { senses, ...asTagged } = token;
    const { text, start, end, lemma, upos } = token;
    const chosen = this.of(token);
    if (!chosen) return asTagged;
    if (chosen === NONE) return { text, start, end, lemma, upos, correction: NONE };
    const { confidence, evidence, ...sense } = chosen;
    return { text, start, end, upos, ...sense };
  }
}
