// Plain words for the names that wordnets and the tagger use.

/** The classes that get senses in a text. */
export const POS = { n: "noun", v: "verb", a: "adjective", r: "adverb" };
const OTHER_POS = { t: "phrase", c: "conjunction", p: "adposition", x: "other", u: "unknown" };
export const posName = (pos) => POS[pos] ?? OTHER_POS[pos] ?? pos;

/** Each reads from a sense to its target: dog "is a kind of" canine. */
const RELATIONS = {
  hypernym: "is a kind of", hyponym: "has kinds", instance_hypernym: "is an instance of", instance_hyponym: "has instances",
  holonym: "is part of", holo_part: "is part of", holo_member: "is a member of", holo_substance: "goes into",
  holo_portion: "is a portion of", holo_location: "lies in",
  meronym: "has parts", mero_part: "has parts", mero_member: "has members", mero_substance: "is made of",
  mero_portion: "has portions", mero_location: "has places",
  domain_topic: "is a term in", has_domain_topic: "has terms", domain_region: "belongs to the region",
  has_domain_region: "is the region of", exemplifies: "is used as", is_exemplified_by: "is the usage of",
  antonym: "is the opposite of", similar: "is similar to", also: "see also", attribute: "attribute or value",
  pertainym: "pertains to", participle: "is a participle of", derivation: "shares a root with",
};
export const relationName = (type) => RELATIONS[type] ?? type.replaceAll("_", " ");

const EVIDENCE = {
  prior: "How common the sense is, whatever the context.",
  "letter case": "Whether the word’s capital, or its lack of one, suits the sense.",
  examples: "The words on either side also stand there in the sense’s examples.",
  frames: "The words around the verb fit the sense’s sentence patterns.",
  glosses: "Words of the text also occur in the glosses of the sense and its relatives.",
  topics: "The sentence and the gloss are about like things.",
  spread: "How many languages have a word for the sense.",
  usages: "The context is like those of the sense in sense-tagged text.",
  pairs: "Words of the text are known to go with the sense.",
  vectors: "The sentence and the gloss are near in word vectors.",
  encoder: "A neural model finds the word here near the sense’s gloss and uses.",
  domain: "How the word is used in the text that was ingested.",
  neighbours: "Words with near vectors are related to the sense.",
  lesk: "The sense’s gloss overlaps with those of nearby words.",
  jcn: "The sense is near those of nearby words, by Jiang and Conrath’s measure.",
  lch: "The sense is near those of nearby words, by Leacock and Chodorow’s measure.",
  chains: "The sense is in a chain of related senses across the text.",
};
export const evidenceMeaning = (kind) => EVIDENCE[kind] ?? "The manual’s page on this method explains it.";
