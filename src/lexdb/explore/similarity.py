"""How alike two senses or words are. A word stands for all its senses, and the best pair of them counts."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from lexdb.collector import collector_paused
from lexdb.errors import NotFoundError
from lexdb.explore.finder import Finder, check
from lexdb.explore.sides import Meanings, Side, flattened, meanings_of, resolve
from lexdb.store.inventory import chosen_language
from lexdb.store.runs import Numbers, firsts, runs
from lexdb.store.snapshot import Snapshot
from lexdb.taxonomy import measures
from lexdb.taxonomy.nodes import Nodes

if TYPE_CHECKING:
    from lexdb.explore.table import Table

_MEANINGS_AT_ONCE = 1 << 20  # pairs of them


class Closest(NamedTuple):
    score: float | None
    a_concept: int
    b_concept: int


class Comparison(NamedTuple):
    """A measure, and a finder for each side."""

    of_a: Finder
    of_b: Finder
    measure: str
    ic: str | None
    lexicon: str | None  # the wordnet whose hierarchy counts; by default, those of each pair's senses

    @classmethod
    def of(
        cls,
        snapshot: Callable[[], Snapshot],
        measure: str,
        lang: str | None,
        pos: str | None,
        ic: str | None,
        lexicon: str | None,
    ) -> "Comparison":
        """`lang` may be one for each side, as in `it,en`. `lexicon` then has the words of its own."""
        first, _, second = (lang or "").partition(",")
        if second in ("", first):
            finder = Finder(snapshot, first, pos, lexicon)
            return cls(finder, finder, measure.lower(), ic, lexicon)
        own = chosen_language(snapshot(), None, lexicon)
        languages = [chosen_language(snapshot(), each) or own for each in (first, second)]
        of_a, of_b = (Finder(snapshot, each, pos, lexicon if each == own else None) for each in languages)
        return cls(of_a, of_b, measure.lower(), ic, lexicon)

    def one(self, a: Side, b: Side) -> Closest:
        of_a, of_b = _known(self.of_a, a), _known(self.of_b, b)
        snapshot = self.of_a.snapshot()
        if len(of_a) == len(of_b) == 1:
            [(a_concept, a_wordnet)], [(b_concept, b_wordnet)] = of_a, of_b
            how = self.measure, self._chosen(a_wordnet, b_wordnet), self.ic, self.of_a.lang
            return Closest(measures.score(snapshot, *how, a_concept, b_concept), a_concept, b_concept)
        meanings = Meanings.of(self.of_a, [of_a]), Meanings.of(self.of_b, [of_b])
        ([score], [a_node], [b_node]), concepts = (
            self._closest(*meanings, slice(1)),
            Nodes.of(snapshot).concepts,
        )
        return Closest(
            None if np.isnan(score) else float(score), int(concepts[a_node]), int(concepts[b_node])
        )

    @collector_paused()
    def many(self, pairs: Sequence[Sequence[Side]], strict: bool) -> "Table":
        import pyarrow as pa

        from lexdb.explore.table import Table

        measures.check(
            self.of_a.snapshot(), self.measure, self.ic
        )  # a bad option is an error even where no pair is known
        texts, objects = flattened(pairs)
        of_a, of_b = slice(0, None, 2), slice(1, None, 2)
        a_labels, b_labels = (texts.take(np.arange(len(texts))[side]) for side in (of_a, of_b))
        if self.of_a is self.of_b:
            both = resolve(self.of_a, texts, objects)
            a, b = (both._replace(starts=both.starts[side], sizes=both.sizes[side]) for side in (of_a, of_b))
        else:
            a = resolve(self.of_a, a_labels, objects and objects[of_a])
            b = resolve(self.of_b, b_labels, objects and objects[of_b])
        ends = np.flatnonzero(firsts((a.sizes * b.sizes).cumsum() // _MEANINGS_AT_ONCE)).tolist()[1:]
        parts = [self._closest(a, b, part) for part in map(slice, [0, *ends], [*ends, len(pairs)])]
        scores, *nodes = map(np.concatenate, zip(*parts, strict=True))
        columns = {"a": a_labels, "b": b_labels, "score": pa.array(scores, mask=np.isnan(scores))}
        concepts = np.append(Nodes.of(self.of_a.snapshot()).concepts, 0)
        for side, (name, its_nodes) in enumerate(zip("ab", nodes, strict=True)):
            if strict and (its_nodes < 0).any():
                _known((self.of_a, self.of_b)[side], pairs[int(its_nodes.argmin())][side])
            columns[f"{name}_concept"] = pa.array(concepts[its_nodes], mask=its_nodes < 0)
        return Table(pa.table(columns))

    def _closest(self, a: Meanings, b: Meanings, part: slice) -> tuple[Numbers, Numbers, Numbers]:
        """For these pairs of sides, the best score and the first two nodes that have it."""
        x, y, sizes = a.starts[part], b.starts[part], a.sizes[part] * b.sizes[part]
        if sizes.sum() == len(sizes):
            return self._scores(a, b, x, y), a.nodes[x], b.nodes[y]
        pair, place = runs(0 * sizes, sizes)
        in_a, in_b = np.divmod(place, b.sizes[part][pair])
        x, y = x[pair] + in_a, y[pair] + in_b
        scores = self._scores(a, b, x, y)
        highest = np.fmax.reduceat(scores, sizes.cumsum() - sizes)[pair]
        best = np.flatnonzero((scores == highest) | np.isnan(highest))
        best = best[firsts(pair[best])]
        return scores[best], a.nodes[x[best]], b.nodes[y[best]]

    def _scores(self, a: Meanings, b: Meanings, x: Numbers, y: Numbers) -> Numbers:
        """Those of the meanings at these places. Each pair of wordnets has its hierarchy."""
        a_nodes, b_nodes, scores = a.nodes[x], b.nodes[y], np.full(len(x), np.nan)
        wordnets = np.where(
            (a_nodes < 0) | (b_nodes < 0), 0, a.wordnets[x] * len(b.lexicons) + b.wordnets[y] + 1
        )
        for both in np.flatnonzero(np.bincount(wordnets)[1:]).tolist():
            of_a, of_b = divmod(both, len(b.lexicons))
            (rows,) = (wordnets == both + 1).nonzero()
            compare = self._measure(self._chosen(a.lexicons[of_a], b.lexicons[of_b]))
            scores[rows] = compare(a_nodes[rows], b_nodes[rows])
        return scores

    def _chosen(self, a_wordnet: str, b_wordnet: str) -> tuple[str, str]:
        return self.lexicon or a_wordnet, self.lexicon or b_wordnet

    def _measure(self, lexicons: tuple[str, ...]) -> measures.Measure:
        return measures.measure(self.of_a.snapshot(), self.measure, lexicons, self.ic, self.of_a.lang)


def _known(finder: Finder, side: Side) -> list[tuple[int, str]]:
    if meanings := meanings_of(finder, check(side) if isinstance(side, str) else side):
        return meanings
    near = finder.near_spellings(side) if isinstance(side, str) else None
    advice = f"Did you mean {', '.join(near)}?" if near else "Name its language with --lang."
    raise NotFoundError(f"{side!r} is neither a word of {finder.lang} nor the name of a sense. {advice}")
