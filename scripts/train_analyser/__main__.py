"""Rebuild the analyser's models in src/lexdb/text/models/.

    python scripts/train_analyser [LANG ...] [--data FOLDER] [--db FILE] [--work FOLDER] [-o FOLDER]

The database must hold WordNet 3.0 and OMW 1.4, and no other wordnet. It needs torch and transformers.
Encoding the texts takes most of the time, so their vectors are kept: 4 GB for all the languages.
"""

import argparse
import json
import sys
import zipfile
from functools import cache
from pathlib import Path

sys.path.append(str(Path(__file__).parents[2]))

import duckdb
import numpy as np
import texts
from boundaries import train_boundaries
from corpus import Corpus, corpus, is_held_out
from encoder import NAME as ENCODER
from languages import LANGUAGES, LICENCE, TEXTS
from lemmas import train_lemmas, uses, verb_contexts
from linear import Choice, pack
from phrases import train_phrases
from semcor import Document, read_semcor
from tagger import train_tagger
from teacher import Teacher

from benchmarks.harness import DATA, WORK, omw
from benchmarks.treebanks import Sentence, read_treebank
from lexdb.store.sql import Connection
from lexdb.text.keys import word_key
from lexdb.text.model import Linear
from lexdb.text.pos_tagger import ADVERB, PosTagger, Tagging
from lexdb.text.tokeniser import Tokeniser
from lexdb.text.vocabulary import Vocabulary

MODELS = Path(__file__).parents[2] / "src" / "lexdb" / "text" / "models"
# How many words the teacher labels.
WORDS = {"masc": 300_000, "reviews": 60_000, "wordnet": 60_000, "europarl": 60_000}
ENGLISH_EXAMPLE_WORDS = CONTEXT_WORDS = 200_000
# The odds that a source's tag is wrong.
DOUBT = {"semcor": 0.03, "masc": 0.3, "reviews": 1, "wordnet": 0.02, "europarl": 1}


class Trainee:
    """One language's model in the making."""

    def __init__(self, lang: str, connection: Connection, data: Path) -> None:
        self.lang, self.language, self._data = lang, LANGUAGES[lang], data
        self._connection = (
            _with_lexicon(data, lang, self.language.lexicon) if self.language.lexicon else connection
        )
        paths = sorted(path for name in self.language.treebanks for path in data.glob(f"ud/{name}-ud-*"))
        self._treebanks = {path.name: read_treebank(path) for path in paths if "-test." not in path.name}
        self.model: dict[str, np.ndarray] = {}
        self.scores: dict[str, float] = {}
        # As it is before anything has been learnt. The teacher sees only this.
        self.plain = Vocabulary(self._connection, lang, {})
        if self.language.unspaced:
            self.model |= train_boundaries(self.plain, self._training_sentences())
        self._tokeniser = Tokeniser(self.plain, Linear.of(self.model, "boundaries"))
        self._corpus, self._text = cache(self._read_corpus), cache(self._read_text)

    def learn(self, teacher: Teacher) -> None:
        if self.language.lemmas:
            self._learn_lemmas()
        self._be_taught(teacher)
        self._learn_tags(Vocabulary(self._connection, self.lang, self.model))

    def corpora(self, texts: tuple[str, ...] = ()) -> list[Corpus]:
        """The treebanks, and these texts."""
        return [*map(self._corpus, [*self._treebanks, *texts])]

    def _read_corpus(self, name: str) -> Corpus:
        sentences = self._treebanks.get(name) or self._text(name)
        return corpus(name, sentences, self._tokeniser, DOUBT.get(name, 0))

    def _training_sentences(self) -> list[Sentence]:
        return [s for each in self._treebanks.values() for n, s in enumerate(each) if not is_held_out(n)]

    def _learn_lemmas(self) -> None:
        semcor = self._text("semcor") if "semcor" in self.language.texts else []
        self.model |= train_lemmas(
            list(uses(self._training_sentences())),
            list(uses(semcor)),
            self._all_forms() if self.language.endings else None,
            self._verb_contexts() if self.language.verb_contexts else [],
            lambda model: Vocabulary(self._connection, self.lang, model),
        )

    def _all_forms(self) -> set[str]:
        """The forms in all the language's text, not only in the sample that the teacher labels."""
        sentences = []
        if "europarl" in self.language.texts:
            sentences = texts.europarl(self._data / f"text/europarl-{self.lang}.txt.gz")
        if "wordnet" in self.language.texts:
            sentences = texts.wordnet_texts(self._connection, self.plain)
        return {form for sentence in sentences for form in sentence.text.split() if form.islower()}

    def _verb_contexts(self) -> list[Choice]:
        sentences = texts.varied(texts.wordnet_texts(self._connection, self.plain), CONTEXT_WORDS)
        return list(verb_contexts(self.plain, self._tokeniser.split([each.text for each in sentences])))

    def _read_text(self, name: str) -> list[Sentence]:
        if name == "semcor":
            return [
                s for document in _semcor(self._data) if document.fully_tagged for s in document.sentences
            ]
        if name == "wordnet":
            words = ENGLISH_EXAMPLE_WORDS if self.lang == "en" else WORDS[name]
            return texts.varied(texts.wordnet_texts(self._connection, self.plain), words)
        file = {"masc": "masc_tagged.tar.xz", "reviews": "reviews.csv.gz"}.get(
            name, f"{name}-{self.lang}.txt.gz"
        )
        return texts.varied(getattr(texts, name)(self._data / "text" / file), WORDS[name])

    def _be_taught(self, teacher: Teacher) -> None:
        right = []
        for each in self.corpora(self.language.texts):
            chances = teacher.probabilities(self.plain, each)
            if each.doubt:
                chances *= np.where(each.allowed, 1, each.doubt)
                each.targets = chances / chances.sum(axis=1, keepdims=True)
            else:
                tokens = each.known & each.held_out
                right += list(_classes(chances.argmax(1))[tokens] == _classes(each.allowed.argmax(1))[tokens])
        self.scores["teacher"] = np.mean(right)

    def _learn_tags(self, vocabulary: Vocabulary) -> None:
        self.model |= train_tagger(vocabulary, self.corpora(self.language.texts), self.language.disputed)
        scale = self.model["output_scale"]
        trials = {
            factor: self._held_out(PosTagger(vocabulary, self.model | {"output_scale": scale * factor}))
            for factor in np.arange(0.6, 1.3, 0.05, dtype=np.float32)
        }
        factor = min(trials, key=lambda factor: trials[factor][0])
        self.model["output_scale"] = scale * factor
        self.scores["parts of speech"] = trials[factor][1]
        if "semcor" in self.language.texts:
            learnt, right = train_phrases(self._connection, vocabulary, self.model, _semcor(self._data))
            self.model |= learnt
            self.scores["multiwords"] = right

    def _held_out(self, tagger: PosTagger) -> tuple[float, float]:
        """The log loss and accuracy in telling noun, verb, adjective, adverb and other words apart."""
        losses, right = [], []
        for each in self.corpora():
            split, tokens = each.split, each.held_out
            used, form = np.unique(split.form[tokens], return_inverse=True)
            chances = tagger.tag([split.forms[i] for i in used], form, split.row[tokens]).chances[
                : ADVERB + 1
            ]
            chances = np.vstack([chances, 1 - chances.sum(axis=0)]).T[each.known[tokens]]
            gold = _classes(each.allowed.argmax(1))[tokens & each.known]
            losses += [*-np.log(chances[np.arange(len(gold)), gold].clip(1e-4))]
            right += list(chances.argmax(1) == gold)
        return np.mean(losses), np.mean(right)

    def save(self, folder: Path) -> None:
        wordnets = (
            "WordNet 3.0" if self.lang == "en" else "Extended OMW" if self.language.lexicon else "OMW 1.4"
        )
        about = {
            "licence": LICENCE,
            "treebanks": [f"{name} (Universal Dependencies)" for name in self._treebanks],
            "wordnets": wordnets,
            f"model-labelled by a classifier on {ENCODER}": [TEXTS[name] for name in self.language.texts],
            "held out, per cent right": {
                name: round(100 * float(score), 1) for name, score in self.scores.items()
            },
        }
        np.savez_compressed(
            folder / f"{self.lang}.npz", about=pack([json.dumps(about, indent=1)]), **self.model
        )
        print(self.lang, about["held out, per cent right"], flush=True)


def _classes(tags: np.ndarray) -> np.ndarray:
    chances = Tagging.certain(tags).chances[: ADVERB + 1]
    return np.where(chances.any(axis=0), chances.argmax(axis=0), ADVERB + 1)


@cache
def _semcor(data: Path) -> list[Document]:
    return list(read_semcor(data / "nltk/corpora/semcor.zip"))


def _with_lexicon(data: Path, lang: str, name: str) -> Connection:
    """Just enough of a database for a vocabulary."""
    with zipfile.ZipFile(data / "nltk/corpora/extended_omw.zip") as archive:
        member = next(each for each in archive.namelist() if each.endswith(name))
        rows = [line.split("\t") for line in archive.read(member).decode().split("\n")]
    senses = [
        (row[2], word_key(row[2]), row[0][-1]) for row in rows if len(row) > 2 and row[1].endswith("lemma")
    ]
    connection = duckdb.connect()
    connection.execute("CREATE TABLE sources (format TEXT)")
    connection.execute("CREATE TABLE forms (lang TEXT, form_key TEXT, key TEXT, pos TEXT)")
    connection.execute(
        "CREATE TABLE senses AS SELECT ? lang, unnest(?) lemma, unnest(?) AS key, unnest(?) pos, 0 count",
        [lang, *map(list, zip(*senses, strict=True))],
    )
    return connection


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("langs", nargs="*", help="those to write; the teacher learns from every treebank")
    parser.add_argument("--data", type=Path, default=DATA)
    parser.add_argument("--db")
    parser.add_argument("--work", type=Path, default=WORK / "pieces", help="keeps the encoder's vectors")
    parser.add_argument("-o", "--output", type=Path, default=MODELS)
    arguments = parser.parse_args()
    if unknown := set(arguments.langs) - set(LANGUAGES):
        parser.error(f"{min(unknown)} has no line in languages.py")
    arguments.output.mkdir(parents=True, exist_ok=True)
    # Not through lexdb, which would first rebuild tables that training does not read.
    with duckdb.connect(arguments.db or omw().path, read_only=True) as connection:
        trainees = {lang: Trainee(lang, connection, arguments.data) for lang in LANGUAGES}
        lessons = [(t.plain, each) for t in trainees.values() for each in t.corpora(t.language.lessons)]
        teacher = Teacher(lessons, arguments.work)
        for trainee in map(trainees.__getitem__, arguments.langs or LANGUAGES):
            trainee.learn(teacher)
            trainee.save(arguments.output)


if __name__ == "__main__":
    main()
