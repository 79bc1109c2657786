"""Rebuild src/lexdb/text/english.npz, the English analyser's models, from SemCor and WordNet.

    python scripts/train_english semcor.zip TEXT ENCODER [--db FILE] [-o FILE]

TEXT has a sentence on each line, and ENCODER is a folder from scripts/export_encoder.py. The database must
hold WordNet 3.0 and no other English wordnet. Every eighth fully tagged document is left out of training,
and scored.
"""

import argparse
from pathlib import Path

import numpy as np
from documents import Document, read_documents, read_examples, read_text, unseen
from phrases import phrase_examples, train_phrases
from tagger import Model, train_tagger
from teacher import taught

import lexdb
from lexdb.text.pos_tagger import TAGS, PosTagger, names_in
from lexdb.text.readings import POS_OF_UPOS
from lexdb.text.vocabulary import Vocabulary

DEFAULT_OUTPUT = Path(__file__).parents[2] / "src" / "lexdb" / "text" / "english.npz"


def report(vocabulary: Vocabulary, documents: list[Document], model: Model) -> None:
    pairs = []
    for document in documents:
        split = document.split
        with unseen(vocabulary, document):
            tags = PosTagger(vocabulary, model).tag(split.forms, split.form, split.row)
        pairs += [(TAGS[gold], TAGS[tag]) for gold, tag in zip(document.tags, tags, strict=True) if gold >= 0]
    content = [POS_OF_UPOS[gold] == POS_OF_UPOS.get(tag) for gold, tag in pairs if gold in POS_OF_UPOS]
    weights = dict(
        zip(
            names_in(model["phrase_features"]),
            model["phrase_weights"].tolist(),
            strict=True,
        )
    )
    phrases = [
        (sum(weights.get(name, 0) for name in names) > 0, is_word)
        for names, is_word in phrase_examples(vocabulary, documents, model)
    ]
    print(f"all tags right: {np.mean([gold == tag for gold, tag in pairs]):.2%}")
    print(f"nouns, verbs, adjectives and adverbs right: {np.mean(content):.2%}")
    print(f"multiword matches judged right: {np.mean([said == gold for said, gold in phrases]):.2%}")
    print(f"multiword matches that are multiwords: {np.mean([gold for _, gold in phrases]):.2%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("semcor", "text", "encoder"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--db")
    parser.add_argument("-o", "--output", type=Path, default=DEFAULT_OUTPUT)
    arguments = parser.parse_args()
    with lexdb.open(arguments.db).snapshot().cursor() as cursor:
        vocabulary = Vocabulary(cursor, "en")
        examples = read_examples(cursor, vocabulary)
    documents = list(read_documents(arguments.semcor, vocabulary))
    held_out = [document for document in documents if document.fully_tagged][::8]
    training = [document for document in documents if all(document is not other for other in held_out)]
    everything = [*training, examples, read_text(arguments.text, vocabulary)]
    model = train_tagger(vocabulary, taught(vocabulary, everything, arguments.encoder))
    model |= train_phrases(list(phrase_examples(vocabulary, training, model)))
    np.savez_compressed(arguments.output, **model)
    report(vocabulary, held_out, model)


if __name__ == "__main__":
    main()
