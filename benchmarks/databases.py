"""The databases with further evidence. Each is built once, on the one before it."""

import lexdb
from benchmarks.harness import CORPORA, DATA, WORK, database, omw, wordnet

SEMCOR = CORPORA / "semcor.zip"
VECTORS = DATA / "vectors/word2vec-sample.bin.gz"
PAIRS = (DATA / "syntagnet/SYNTAGNET_1.0.txt", DATA / "glosstag")
# Made by scripts/export_encoder.py, from the sentence-transformers model of this name.
MULTILINGUAL_ENCODER = WORK / "paraphrase-multilingual-MiniLM-L12-v2"


def with_semcor() -> lexdb.Database:
    return database("semcor", SEMCOR, VECTORS, on=wordnet())


def with_pairs() -> lexdb.Database:
    return database("pairs", *PAIRS, on=with_semcor())


def with_encoder() -> lexdb.Database:
    return database("encoder", on=with_pairs(), encoder="Xenova/all-MiniLM-L6-v2")


def multilingual() -> lexdb.Database:
    return database("multilingual", VECTORS, *PAIRS, on=omw(), lang="en", encoder=str(MULTILINGUAL_ENCODER))


def with_english(encoder: str = "english") -> lexdb.Database:
    return database(encoder, on=wordnet(), encoder=encoder)


def with_multilingual() -> lexdb.Database:
    return database("omw-multilingual", on=omw(), encoder="multilingual")
