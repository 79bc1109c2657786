"""Tell what the names in a file stand for: a concept that exists, or a synset of the file's own."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from lexdb.errors import InputError
from lexdb.ingest.loaded import Loaded
from lexdb.ingest.source import File
from lexdb.ingest.words import ILI
from lexdb.store.pwn30 import pwn30_ilis, pwn30_names

OFFSET = re.compile(r"\d{8}-[nvars]")
# Princeton's offsets count bytes, from the end of a licence. Makers number their own synsets outside these.
PRINCETON = range(1740, 20_000_000)
# The MCR puts a language and the version before an offset, and a spreadsheet drops its zeros.
LOOSE_OFFSET = re.compile(r"(?:[a-z]{3}-30-)?(\d{1,8})-?([nvars])")
SENSE_NAME = re.compile(r".+(\.[nvars]\.\d+|%[1-5]:.+)|eng-?\d\d-\d{8}-.", re.IGNORECASE)
POS_ENDING = re.compile(r".*[-.]([nvarstcpxu])(?:\.\d+)?")


@dataclass(slots=True)
class Synset:
    id: str
    pos: str | None = None
    concept: int | None = None  # None for one of the file's own
    fault: str | None = None  # the code of a problem with its name


class Naming:
    """`synsets` has the synset of each name. Names of one concept share it."""

    def __init__(self, names: Iterable[str], lexicon: str, file: File, loaded: Loaded | None) -> None:
        self.synsets: dict[str, Synset] = {}
        self.map: str | None = None  # the ILI map of the offsets, unless they are WordNet 3.0's
        self._prefix, self._file, self._loaded = f"{lexicon}-", file, loaded
        self._by_concept: dict[int, Synset] = {}
        self._looked_up: dict[str, int] = {}
        offsets, others = {}, []
        for name in names:
            plain = name.strip().lower().replace("-s", "-a")
            if plain in pwn30_ilis() or (OFFSET.fullmatch(plain) and int(plain[:8]) in PRINCETON):
                offsets[name] = plain
            else:
                others.append(name)
        loose = _loose_offsets(others)
        self._add_offsets(offsets | loose)
        self._add_others([name for name in others if name not in loose])

    def looked_up(self) -> list[tuple[str, int]]:
        """All that it took from the database."""
        return sorted(self._looked_up.items())

    def settle_pos(self, stated: Mapping[str, str], hypernyms: Mapping[str, str]) -> None:
        """An own synset's part of speech is as stated, else as its id ends, else its hypernym's."""
        for name, pos in stated.items():
            if self.synsets[name].concept is None or not self.synsets[name].pos:
                self.synsets[name].pos = pos
        above = {self.synsets[name].id: self.synsets[upper] for name, upper in hypernyms.items()}
        for name in hypernyms:
            synset, path = self.synsets[name], []
            while not synset.pos and synset.id in above:
                path.append(synset)
                synset = above.pop(synset.id)  # so a cycle ends the walk
            for below in path:
                below.pos = synset.pos

    def _add_offsets(self, offsets: dict[str, str]) -> None:
        ilis, distinct = pwn30_ilis(), set(offsets.values())
        unknown = {offset for offset in distinct if offset not in ilis}
        if unknown and self._loaded:
            name, mapped = self._loaded.best_map(distinct)
            if len(mapped) > len(distinct) - len(unknown):
                self.map, ilis, unknown = name, mapped, distinct - mapped.keys()
                self._looked_up |= mapped
        if len(unknown) > max(len(distinct) - len(unknown), 1):
            raise InputError(
                f"{self._file.name}: {len(unknown):,} of its {len(distinct):,} offsets, such as "
                f"{min(unknown)}, are not in WordNet 3.0. If they are those of another version, ingest its "
                "ILI map too, such as ili-map-pwn31.tab from github.com/globalwordnet/cili. "
                "Start ids of your own with a letter."
            )
        for name, offset in offsets.items():
            if offset in unknown:
                self.synsets[name] = Synset(offset, offset[-1], fault="unknown-offset")
            else:
                synset = Synset(offset, offset[-1], ilis[offset])
                self.synsets[name] = self._by_concept.setdefault(ilis[offset], synset)

    def _is_own(self, name: str) -> bool:
        """An own synset as lexdb prints it, or a number that is no offset."""
        return name.startswith(self._prefix) or bool(LOOSE_OFFSET.fullmatch(name.lower()))

    def _add_others(self, names: list[str]) -> None:
        concepts = {name: int(name.strip()[1:]) for name in names if ILI.fullmatch(name.strip().lower())}
        asked = [name for name in names if name not in concepts and not self._is_own(name.strip())]
        if self._loaded and asked:
            self._looked_up |= (found := self._loaded.concepts(asked))
            concepts |= found
        newer = [concept for concept in concepts.values() if concept > len(pwn30_names())]
        parts = self._loaded.parts_of_speech(newer) if self._loaded and newer else {}
        own: dict[str, Synset] = {}
        for name in names:
            id = name.strip().removeprefix(self._prefix)
            if (concept := concepts.get(name)) is None:
                ending = POS_ENDING.fullmatch(id)
                fault = "unknown-name" if SENSE_NAME.fullmatch(id) else None
                synset = Synset(id, ending[1].replace("s", "a") if ending else None, fault=fault)
                self.synsets[name] = own.setdefault(id.lower(), synset)
                continue
            if concept <= len(pwn30_names()):
                offset = pwn30_names()[concept - 1]
                synset = Synset(f"i{concept}" if self.map else offset, offset[-1], concept)
            else:
                synset = Synset(f"i{concept}" if concept < 2**32 else id, parts.get(concept), concept)
            self.synsets[name] = self._by_concept.setdefault(concept, synset)


def _loose_offsets(names: list[str]) -> dict[str, str]:
    """They are offsets only if most are. Of ids that count up from 1, a few would be by chance."""
    numbers = {name: LOOSE_OFFSET.fullmatch(name.strip().lower()) for name in names}
    padded = {name: f"{n[1]:0>8}-{n[2].replace('s', 'a')}" for name, n in numbers.items() if n}
    padded = {name: offset for name, offset in padded.items() if int(offset[:8]) < PRINCETON.stop}
    known = sum(offset in pwn30_ilis() for offset in padded.values())
    return (
        {name: o for name, o in padded.items() if int(o[:8]) in PRINCETON} if 2 * known > len(padded) else {}
    )
