"""Read the files of one WNDB folder (wndb(5)). An offset is an id here, never a place to seek to."""

import re
from collections.abc import Callable, Iterator

from lexdb.errors import InputError
from lexdb.ingest.source import Batch, File, Rows, Source
from lexdb.ingest.wndb.codes import FRAMES, LEXNAMES, POS_OF_FILE, RELATIONS, TYPE_NUMBERS
from lexdb.ingest.wndb.gloss import split_gloss
from lexdb.ingest.words import written_form
from lexdb.store.names import plain_sense_key
from lexdb.store.pwn30 import pwn30_ilis
from lexdb.text.keys import word_key

MARKER = re.compile(r"(.+)\((a|p|ip)\)")
COLUMNS = {
    "synsets": "synset pos ili supersense line",
    "senses": "sense lemma key pos synset n sense_key marker line",
    "forms": "form form_key lemma key pos",
    "counts": "sense count",
    "frames": "sense text",
    "glosses": "synset lang text line",
    "examples": "synset lang text line",
    "relations": "synset type target line",
    "sense_relations": "sense type target line",
}


class Reader:
    def __init__(self, parts: dict[str, File], source: Source, encoding: str | None, is_pwn30: bool) -> None:
        self.parts, self.source, self.encoding = parts, source, encoding
        self.ilis = pwn30_ilis() if is_pwn30 else {}
        self.rows = Rows(COLUMNS)
        self.add = {table: self.rows.adder(table) for table in COLUMNS}
        self.lexnames = dict(enumerate(LEXNAMES))
        self.ranks: dict[tuple[str, str], int] = {}  # by lower-cased word and synset
        self.keys: dict[tuple[str, str], str] = {}  # the same
        self.counts: dict[str, int] = {}  # by sense key
        self.synsets: set[str] = set()
        self.heads: dict[str, str] = {}  # each adjective synset's first word, as its satellites' keys end

    def batches(self) -> Iterator[Batch]:
        self._each("lexnames", self._lexname)
        self._each("index.sense", self._sense_key)
        if not self.keys:  # some distributions package index.sense apart
            self._each("cntlist.rev", self._count)
            self._each("data.adj", self._head)
        self._each("sentidx.vrb", lambda *_: self.source.skipped.update(["verbs with sample sentences"]))
        for name in POS_OF_FILE:
            self._each(f"index.{name}", self._ranks)
            self._each(f"data.{name}", self._synset)
            self._each(f"{name}.exc", self._exception)
            self._check_complete(name)
            yield from self.rows.batches()

    def _each(self, name: str, handle: Callable[[int, str], None]) -> None:
        if name not in self.parts:
            return
        self.file = self.parts[name]
        self.pos = next((pos for part, pos in POS_OF_FILE.items() if part in name), "")
        for number, line in self.file.lines(self.encoding):
            if not line.isspace() and not line.startswith("  "):  # the licence is indented
                try:
                    handle(number, line)
                except (ValueError, LookupError, OverflowError) as error:
                    raise InputError(
                        f"{self.file.name}, line {number}: not a WNDB record. Mend it or get the file again."
                    ) from error

    def _check_complete(self, name: str) -> None:
        """Report the synsets that the index has and the data lacks, as when a file was cut off."""
        for synset in sorted({synset for _, synset in self.ranks} - self.synsets):
            self.rows.problem(
                "dangling-reference", self.parts[f"index.{name}"], None, f"{synset} is not defined"
            )
        self.ranks.clear()

    def _lexname(self, _: int, line: str) -> None:
        number, name, *_rest = line.split()
        self.lexnames[int(number)] = name

    def _sense_key(self, _: int, line: str) -> None:
        key, offset, _rank, count = line.split()
        key = plain_sense_key(key)
        word, _mark, kind = key.rpartition("%")
        self.keys[word, f"{offset}-{'?nvara'[int(kind[0])]}"] = key
        if count != "0":
            self.counts[key] = int(count)

    def _count(self, _: int, line: str) -> None:
        key, _rank, count = line.split()
        self.counts[plain_sense_key(key)] = int(count)

    def _head(self, _: int, line: str) -> None:
        offset, _file, _kind, _words, word, number, _rest = line.split(maxsplit=6)
        self.heads[offset] = plain_sense_key(f"{word}:{int(number, 16):02}")

    def _ranks(self, _: int, line: str) -> None:
        fields = line.split()
        for rank, offset in enumerate(fields[6 + int(fields[3]) :], 1):
            self.ranks.setdefault((fields[0].lower(), f"{offset}-{self.pos}"), rank)

    def _exception(self, _: int, line: str) -> None:
        form, *lemmas = (written_form(word.replace("_", " ")) for word in line.split())
        for lemma in lemmas:
            self.add["forms"]((form, word_key(form), lemma, word_key(lemma), self.pos))

    def _synset(self, number: int, line: str) -> None:
        record, gloss = line.split("|", 1)
        fields = record.split()
        synset = f"{fields[0]}-{self.pos}"
        self.synsets.add(synset)
        words = int(fields[3], 16)
        pointers = 5 + 2 * words
        frames = pointers + 4 * int(fields[pointers - 1])
        self.add["synsets"](
            (synset, self.pos, self.ilis.get(synset), self.lexnames.get(int(fields[1])), number)
        )
        for member in range(1, words + 1):
            self._sense(number, synset, member, fields)
        for at in range(pointers, frames, 4):
            self._pointer(number, synset, fields[at], fields[at + 1], fields[at + 2], fields[at + 3])
        for at in range(frames + 1, len(fields), 3):
            self._frame(synset, int(fields[at + 1]), int(fields[at + 2], 16), words)
        self._gloss(number, synset, gloss.strip())

    def _sense(self, number: int, synset: str, member: int, fields: list[str]) -> None:
        word, marker = fields[2 + 2 * member], None
        if word[-1] == ")" and (marked := MARKER.fullmatch(word)):
            word, marker = marked.groups()
        entry, lemma, sense = (
            (word.lower(), synset),
            written_form(word.replace("_", " ")),
            f"{synset}-{member}",
        )
        key = self.keys.get(entry) or self._computed_key(entry[0], int(fields[3 + 2 * member], 16), fields)
        self.add["senses"](
            (sense, lemma, word_key(lemma), self.pos, synset, self.ranks.get(entry), key, marker, number)
        )
        if key in self.counts:
            self.add["counts"]((sense, self.counts[key]))

    def _computed_key(self, word: str, lex_id: int, fields: list[str]) -> str | None:
        head = self.heads.get(fields[fields.index("&") + 1]) if fields[2] == "s" and "&" in fields else ":"
        return head and f"{word}%{TYPE_NUMBERS[fields[2]]}:{fields[1]}:{lex_id:02}:{head}"

    def _pointer(self, number: int, synset: str, symbol: str, offset: str, pos: str, words: str) -> None:
        target = f"{offset}-{'a' if pos == 's' else pos}"
        if symbol not in RELATIONS:
            self.source.skipped[f"pointers of type {symbol}"] += 1
        elif words == "0000":
            self.add["relations"]((synset, RELATIONS[symbol], target, number))
        else:
            ends = f"{synset}-{int(words[:2], 16)}", f"{target}-{int(words[2:], 16)}"
            self.add["sense_relations"]((ends[0], RELATIONS[symbol], ends[1], number))

    def _frame(self, synset: str, frame: int, member: int, words: int) -> None:
        if not 1 <= frame <= len(FRAMES):
            self.source.skipped[f"verb frames numbered {frame}"] += 1
            return
        for each in [member] if member else range(1, words + 1):
            self.add["frames"]((f"{synset}-{each}", FRAMES[frame - 1]))

    def _gloss(self, number: int, synset: str, gloss: str) -> None:
        definition, examples, notes = split_gloss(gloss)
        if definition:
            self.add["glosses"]((synset, self.source.lang, definition, number))
        for example in examples:
            self.add["examples"]((synset, self.source.lang, example, number))
        if notes:
            self.source.skipped["authors and notes of examples"] += notes
