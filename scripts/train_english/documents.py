"""SemCor and WordNet's examples as the analyser would see them, with the right tag of each token."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Any

from xopen import xopen

from lexdb.corpus.gold import read_gold
from lexdb.store.sql import Connection
from lexdb.text.keys import word_key
from lexdb.text.pos_tagger import TAGS
from lexdb.text.readings import POS_OF_UPOS, UPOS_OF_POS
from lexdb.text.tokeniser import Split, Tokeniser
from lexdb.text.vocabulary import Vocabulary, Word

UNKNOWN = -1  # the tag of a token about which SemCor says nothing reliable
SUBORDINATORS = {"although", "because", "if", "that", "though", "unless", "whereas", "whether", "while"}
# SemCor calls each word of an idiom such as "in which" an adverb, so only these are trusted without a sense.
PLAIN_ADVERBS = {"n't", "not", "when", "where", "how", "why", "then", "there", "so", "also", "else"}
EXAMPLES = """
    SELECT text, pos, list(key) FROM examples JOIN senses USING (lexicon, lang, concept)
    WHERE lang = 'en' AND text LIKE '% % %' GROUP BY text, pos ORDER BY md5(text), pos
"""


@dataclass
class Document:
    sentences: list[str]
    split: Split
    words: dict[tuple[int, int], dict[str, Any]]  # SemCor's own, by sentence and start
    counts: Counter[Word]
    tags: list[int] = field(default_factory=list)  # each token's place in TAGS, or UNKNOWN

    @property
    def fully_tagged(self) -> bool:
        """Half of SemCor has senses for verbs only, and a program's guesses for the other tags."""
        return any(pos == "n" for _, pos in self.counts)


def read_documents(semcor: Path, vocabulary: Vocabulary) -> Iterator[Document]:
    tokeniser = Tokeniser(vocabulary)
    for _, rows in groupby(read_gold(semcor, None).tokens.to_pylist(), lambda row: row["doc"]):
        sentences: list[str] = []
        words = {}
        for _, sentence in groupby(rows, lambda row: row["sentence"]):
            text = ""
            for word in sentence:
                words[len(sentences), len(text)] = word
                text += word["text"] + " "
            sentences.append(text)
        tagged = (word for word in words.values() if word["target"])
        counts = Counter((word_key(word["lemma"]), POS_OF_UPOS[word["upos"]]) for word in tagged)
        document = Document(sentences, tokeniser.split(sentences), words, counts)
        document.tags = _tags(vocabulary, document)
        yield document


def read_examples(connection: Connection, vocabulary: Vocabulary) -> Document:
    """WordNet's examples. Each gives one word's part of speech, often a word that is rare in SemCor."""
    rows = connection.execute(EXAMPLES).fetchall()
    sentences = [text for text, _, _ in rows]
    split = Tokeniser(vocabulary).split(sentences)
    document = Document(sentences, split, {}, Counter())
    for place, row in zip(split.form.tolist(), split.row.tolist(), strict=True):
        form, (_, pos, keys) = split.forms[place], rows[row]
        tag = "PROPN" if pos == "n" and form[0].isupper() else UPOS_OF_POS[pos]
        is_shown = any(key in keys for key, _ in vocabulary.lemmas(form, pos))
        document.tags.append(TAGS.index(tag) if is_shown else UNKNOWN)
    return document


def read_text(path: Path, vocabulary: Vocabulary) -> Document:
    """The distinct lines of a text, without tags."""
    with xopen(path, "rt", encoding="utf-8") as file:
        sentences = list(dict.fromkeys(filter(None, map(str.strip, file))))
    split = Tokeniser(vocabulary).split(sentences)
    return Document(sentences, split, {}, Counter(), [UNKNOWN] * len(split.form))


@contextmanager
def unseen(vocabulary: Vocabulary, document: Document) -> Iterator[None]:
    """Take a document out of WordNet's counts, which come from SemCor and would give its answers away."""
    before = {
        word: vocabulary.weight(word) for word in document.counts if word[0] in vocabulary.weights[word[1]]
    }
    for (key, pos), weight in before.items():
        vocabulary.weights[pos][key] = weight - min(int(weight), document.counts[key, pos])
    yield
    for (key, pos), weight in before.items():
        vocabulary.weights[pos][key] = weight


def _tags(vocabulary: Vocabulary, document: Document) -> list[int]:
    split, fully_tagged, tags = document.split, document.fully_tagged, []
    places = zip(
        split.form.tolist(), split.row.tolist(), split.start.tolist(), split.end.tolist(), strict=True
    )
    for place, row, start, end in places:
        if first := (row, start) in document.words:
            word = document.words[row, start]
            word_end = start + len(word["text"])
        form = split.forms[place]
        tag = _tag(form, word, first, last=end == word_end)
        if tag == "NOUN" and form[0].isupper() and start > 0:
            tag = "PROPN"
        if tag in ("NOUN", "PROPN", "ADJ", "ADV") and not (fully_tagged and word["lemma"]):
            # A guess, or part of a name: it teaches nothing where WordNet allows another part of speech.
            lemmas = vocabulary.lemmas(form)
            if lemmas and lemmas[0][1] != POS_OF_UPOS[tag] and (tag != "PROPN" or lemmas[0][1] == "a"):
                tag = None
        tags.append(TAGS.index(tag) if tag in TAGS else UNKNOWN)
    return tags


def _tag(form: str, word: dict[str, Any], first: bool, last: bool) -> str | None:
    """The tag of a token that is all or part of a SemCor word."""
    upos: str = word["upos"]
    if not any(map(str.isalpha, form)):
        return "NUM" if any(map(str.isdigit, form)) else "PUNCT"
    if upos == "PRON" and len(form) > 1 and form.isupper():
        return None  # SemCor takes the US for a pronoun
    if first and last:
        if upos == "ADV" and not word["lemma"] and form.lower() not in PLAIN_ADVERBS:
            return None
        return "SCONJ" if upos == "ADP" and form.lower() in SUBORDINATORS else upos
    if upos == "PROPN":
        return upos if form[0].isupper() else None
    return upos if (upos == "NOUN" and last) or (upos in ("VERB", "AUX") and first) else None
