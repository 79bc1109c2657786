"""A small wordnet and its evidence as plain Python, and as the files that lexdb reads."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pyarrow as pa

import lexdb
from lexdb.store.pwn30 import pwn30_ilis, pwn30_names
from lexdb.text.readings import UPOS_OF_POS
from lexdb.text.tokens import READING
from lexdb.wsd.engine import Engine
from lexdb.wsd.options import Options


@dataclass(frozen=True)
class Synset:
    pos: str
    lemmas: str
    gloss: str
    hypernym: str | None = None
    count: int = 0  # of it and all below it
    example: str = ""
    romanian: str = ""  # its gloss
    antonym: str | None = None
    part: str | None = None
    tagged: str = ""  # the synsets that its disambiguated gloss names


@dataclass
class World:
    synsets: dict[str, Synset]  # a word's senses are in this order
    vectors: dict[tuple[str, str], tuple[float, ...]]
    corpus: list[tuple[str, str]] = field(default_factory=list)  # a synset, and a sentence that uses it

    @cached_property
    def offsets(self):
        """Borrowed from WordNet 3.0, since that is how files of evidence name synsets."""
        free = {pos: iter([name for name in pwn30_names() if name[-1] == pos]) for pos in "nvar"}
        return {name: next(free[synset.pos]) for name, synset in self.synsets.items()}

    def senses(self, word):
        lemma, pos = word
        return [
            name for name, each in self.synsets.items() if each.pos == pos and lemma in each.lemmas.split()
        ]

    def load(self, folder):
        files = {
            "en.xml": self._lmf(),
            "ro.tab": self._romanian(),
            "ic.dat": self._counts(),
            "tags.xml": self._gloss_tags(),
            "corpus.data.xml": self._corpus(),
            "corpus.gold.key.txt": [f"t{n} {self.offsets[name]}" for n, (name, _) in enumerate(self.corpus)],
            "vectors.txt": [
                " ".join([f"{lemma}_{UPOS_OF_POS[pos]}", *map(str, np.float32(vector))])
                for (lemma, pos), vector in self.vectors.items()
            ],
        }
        (folder / "sources").mkdir()
        for name, lines in files.items():
            (folder / "sources" / name).write_text("\n".join(lines), encoding="utf-8")
        self.db = lexdb.open(folder / "world.duckdb")
        self.db.ingest(folder / "sources")
        return self

    def scores(self, method, text, **settings):
        """For each word of the text that has senses, the method's score for each of them."""
        words = [(number, *word) for number, sentence in enumerate(text) for word in sentence]
        sentence, key, pos = zip(*words, strict=True)
        columns = {"block": [0] * len(key), "sentence": sentence, "text": key, "key": key, "pos": pos}
        columns["readings"] = pa.array(
            [[(*word, 1, None)] for word in zip(key, pos, strict=True)], pa.list_(READING)
        )
        tokens = pa.table(
            columns | {"upos": [UPOS_OF_POS[each] for each in pos], "target": [True] * len(key)}
        )
        options = Options(method, tuple((name, str(value)) for name, value in settings.items()))
        tagger = Engine(self.db.snapshot(), "en", options)
        with tagger.snapshot.cursor() as cursor:
            candidates = tagger.candidates(cursor, tokens)
            scores = tagger.method.judge(candidates).score
        return [part.tolist() for part in np.split(scores, candidates.starts[1:])]

    def _sense_key(self, name, lemma=None):
        number = list(self.synsets).index(name)
        return f"{lemma or self.synsets[name].lemmas.split()[0]}%1:{number:02}:00::"

    def _lmf(self):
        yield '<LexicalResource xmlns:dc="dc"><Lexicon id="w" label="w" language="en" version="1">'
        words = {(lemma, each.pos): None for each in self.synsets.values() for lemma in each.lemmas.split()}
        for lemma, pos in words:
            yield f'<LexicalEntry id="{lemma}-{pos}"><Lemma writtenForm="{lemma}" partOfSpeech="{pos}"/>'
            for n, name in enumerate(self.senses((lemma, pos)), 1):
                key = self._sense_key(name, lemma)
                yield f'<Sense id="{lemma}.{name}" synset="{name}" n="{n}" dc:identifier="{key}"/>'
            yield "</LexicalEntry>"
        for name, each in self.synsets.items():
            yield f'<Synset id="{name}" ili="i{pwn30_ilis()[self.offsets[name]]}" partOfSpeech="{each.pos}">'
            yield f"<Definition>{each.gloss}</Definition>"
            for type, target in [
                ("hypernym", each.hypernym),
                ("antonym", each.antonym),
                ("mero_part", each.part),
            ]:
                yield f'<SynsetRelation relType="{type}" target="{target}"/>' if target else ""
            yield f"<Example>{each.example}</Example></Synset>" if each.example else "</Synset>"
        yield "</Lexicon></LexicalResource>"

    def _romanian(self):
        yield "# Ro\tron\thttps://example.com\tMIT"
        for name, each in self.synsets.items():
            if each.romanian:
                yield f"{self.offsets[name]}\tron:lemma\tro{name}"
                yield f"{self.offsets[name]}\tron:def\t0\t{each.romanian}"

    def _counts(self):
        yield "wnver::test"
        for name, each in self.synsets.items():
            if each.pos in "nv":
                root = "" if each.hypernym else " ROOT"
                yield f"{int(self.offsets[name][:8])}{each.pos} {each.count}{root}"

    def _gloss_tags(self):
        yield '<wordnet ver="3.0">'
        for name, each in self.synsets.items():
            ids = "".join(f'<wf><id sk="{self._sense_key(other)}"/></wf>' for other in each.tagged.split())
            yield f'<synset ofs="{self.offsets[name][:8]}" pos="{each.pos}"><def>{ids}</def></synset>'
        yield "</wordnet>"

    def _corpus(self):
        yield '<corpus lang="en"><text id="d">'
        for n, (_, sentence) in enumerate(self.corpus):
            first, *rest = sentence.split()
            words = "".join(f'<wf pos="NOUN">{word}</wf>' for word in rest)
            yield f'<sentence><instance id="t{n}" pos="NOUN">{first}</instance>{words}</sentence>'
        yield "</text></corpus>"
