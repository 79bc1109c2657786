"""Write all that training reads to one file, so that training itself needs no lexdb, and can run elsewhere.

python -m scripts.train_encoder.gather DATABASE
"""

import lzma
import pickle
import sys
from itertools import groupby

import lexdb
from benchmarks.harness import DATA
from benchmarks.treebanks import read_treebank
from lexdb.store.snapshot import Snapshot
from lexdb.store.sql import sql
from lexdb.text.analyser import Analyser
from scripts.train_analyser.texts import europarl, masc, reviews
from scripts.train_encoder.material import MATERIAL, Material

# Their wordnets are large, and free to use. The first six also have a sample of Europarl.
LANGUAGES = ("es", "fi", "fr", "it", "nl", "pt", "ca", "id", "ja", "pl", "ro", "sl", "zh")
ENGLISH = {"lexicons": ["wordnet"]}


def analysed(snapshot: Snapshot, lang: str) -> list[list[tuple[str, str, str | None]]]:
    """Europarl's sentences, with each word's lemma and part of speech."""
    lines = [each.text.replace(" ' ", "' ") for each in europarl(DATA / f"text/europarl-{lang}.txt.gz")]
    tokens = Analyser.of(snapshot, lang).analyse(lines).select(["sentence", "text", "key", "pos"])
    rows = zip(*tokens.to_pydict().values(), strict=True)
    return [[tuple(map(_shared, row[1:])) for row in group] for _, group in groupby(rows, lambda row: row[0])]


def treebanks(pattern: str) -> list[list[tuple[str, str]]]:
    """Each word with its tag. A copula is a verb, and a token of several words has no tag."""
    files = [path for part in ("dev", "train") for path in sorted(DATA.glob(f"ud/{pattern}-ud-{part}.*"))]
    return [
        [
            (
                _shared(sentence.text[start:end]),
                "" if rest else "VERB" if word.relation == "cop" else word.upos,
            )
            for (start, end), (word, *rest) in groupby(sentence.words, lambda word: (word.start, word.end))
        ]
        for path in files
        for sentence in read_treebank(path)
    ]


def gather(snapshot: Snapshot) -> Material:
    with snapshot.cursor() as cursor:

        def rows(query: str, parameters: object = None) -> list[tuple]:
            return [tuple(map(_shared, row)) for row in cursor.execute(query, parameters).fetchall()]

        words = """
            SELECT key, pos, concept, bool_or(lemma != lower(lemma))
            FROM senses JOIN concepts USING (concept, pos)
            WHERE lang = ? AND concepts.pwn30 IS NOT NULL GROUP BY ALL ORDER BY ALL
        """
        return Material(
            described=rows(sql("encoder/described"), ENGLISH | {"examples": 2}),
            synsets=dict(rows("SELECT concept, pwn30 FROM concepts WHERE pwn30 IS NOT NULL")),
            neighbours=rows(sql("encoder/neighbours"), ENGLISH),
            ancestors=rows(sql("encoder/ancestors")),
            words={lang: rows(words, [lang]) for lang in ("en", *LANGUAGES)},
            irregular=rows("SELECT key, form_key FROM forms WHERE lang = 'en' ORDER BY ALL"),
            examples=rows("SELECT concept, text FROM examples WHERE lang = 'en' ORDER BY ALL"),
            definitions=rows("SELECT concept, text FROM glosses WHERE lang = 'en' ORDER BY ALL"),
            gloss_tags=rows(
                "SELECT concept, tagged_concept FROM gloss_tags WHERE NOT in_example ORDER BY ALL"
            ),
            semcor=rows(
                "SELECT doc, sentence, text, key, upos, pos, concept FROM tagged_words "
                "ORDER BY sentence, position"
            ),
            masc=[each.text for each in masc(DATA / "text/masc_tagged.tar.xz")],
            reviews=[each.text for each in reviews(DATA / "text/reviews.csv.gz")],
            europarl=[each.text for each in europarl(DATA / "text/europarl-en.txt.gz")],
            translations={lang: analysed(snapshot, lang) for lang in LANGUAGES[:6]},
            english_treebank=treebanks("en_*"),
            treebanks=treebanks("*"),
        )


def _shared(value: object) -> object:
    """Equal strings are then stored once."""
    return sys.intern(value) if isinstance(value, str) else value


if __name__ == "__main__":
    material = gather(lexdb.open(sys.argv[1]).snapshot())
    MATERIAL.parent.mkdir(parents=True, exist_ok=True)
    MATERIAL.write_bytes(lzma.compress(pickle.dumps(material), preset=2))
