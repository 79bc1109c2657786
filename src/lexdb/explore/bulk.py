"""Look many words up at once."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexdb.collector import collector_paused
from lexdb.explore.facts import TEXT_KINDS, Facts, word_parameters
from lexdb.explore.finder import Finder, check
from lexdb.explore.parts_of_speech import POS_ORDER
from lexdb.explore.records import SUMMARY, summary_table
from lexdb.explore.synsets import Synset
from lexdb.store.indexed import Indexed
from lexdb.store.inventory import lexicons
from lexdb.store.memory import for_all_keys
from lexdb.store.runs import Numbers, firsts, runs
from lexdb.store.snapshot import Snapshot
from lexdb.store.sql import sql
from lexdb.text.keys import word_key

_OF_CONCEPT = ("supersense", "definition")
_OF_SENSE = [name for name in SUMMARY if name not in _OF_CONCEPT]


@collector_paused()
def senses_table(finder: Finder, queries: Sequence[str], details: bool = False) -> pa.Table:
    """A row per query and sense. A query that is repeated is looked up once."""
    snapshot, asked = finder.snapshot(), _as_texts(queries)
    coded = asked.dictionary_encode()
    distinct = coded.dictionary.to_pylist() if len(coded.dictionary) < len(asked) else queries
    of_words, words = _senses_of_words(finder, snapshot, distinct)
    of_names, names = _senses_of_names(finder, distinct, np.bincount(of_words, minlength=len(distinct)) == 0)
    owners = np.append(of_words, of_names)
    sizes = np.bincount(owners, minlength=len(distinct))
    which = coded.indices.to_numpy()
    index, places = runs((sizes.cumsum() - sizes)[which], sizes[which])
    senses = pa.concat_tables([words, names]) if len(words) else names
    if len(names) or len(distinct) < len(asked):
        senses = senses.take(owners.argsort(kind="stable")[places])
    senses = _with_concepts(snapshot, senses, details)
    return senses.add_column(0, "index", [index]).add_column(1, "query", asked.take(index))


def _as_texts(queries: Sequence[str]) -> pa.Array:
    try:
        "".join(queries).encode()
    except (TypeError, UnicodeEncodeError):
        for query in queries:
            check(query)
    return pa.array(queries, pa.string())


def _senses_of_words(finder: Finder, snapshot: Snapshot, queries: Sequence[str]) -> tuple[Numbers, pa.Table]:
    """The senses in order, each concept once a query, and which query each is of."""
    if finder.lang not in lexicons(snapshot).values():
        return np.zeros(0, np.int64), pa.table({})
    words = snapshot.cached(("all words", finder.lang, finder.lexicon), lambda: _Words(finder))
    keys, inflected = [*map(word_key, queries)], finder.facts().inflected(finder.lang)
    # As in `Finder.readings`, a word as it is written needs no lemmatiser if the inflected ones are known.
    owners, rows = words.senses([] if inflected is None else keys, finder.pos)
    is_word = np.bincount(owners, minlength=len(keys)) > 0
    others = np.flatnonzero(~is_word).tolist()
    readings = dict(zip(others, finder.lemmatised([keys[index] for index in others]), strict=True))
    if inflected:
        readings |= {i: inflected[key] for i, key in enumerate(keys) if key in inflected and is_word[i]}
    more = [(i, *word) for i, its in readings.items() for word in its if finder.pos in (None, word[1])]
    if more:
        indexes, more_keys, poses = zip(*more, strict=True)
        which, more_rows = words.senses(more_keys, poses)
        owners, rows = np.append(owners, np.array(indexes)[which]), np.append(rows, more_rows)
    # Two words that a query may be can share a concept.
    meanings = owners * len(words.concepts) + words.concepts[rows]
    order = meanings.argsort(kind="stable")
    kept = np.sort(order[firsts(meanings[order])])
    kept = kept[owners[kept].argsort(kind="stable")]
    senses = words.table.drop_columns("key").take(rows[kept])
    return owners[kept], senses.append_column("lang", pa.repeat(finder.lang, len(senses))).select(_OF_SENSE)


class _Words(Indexed):
    """All the senses of a language's words, by key."""

    def __init__(self, finder: Finder) -> None:
        statement = f"WITH words AS ({for_all_keys(sql('explore/words'))})\n{sql('explore/counted_words')}"
        parameters = word_parameters(finder.lang, finder.lexicon)
        super().__init__(finder.facts().reader.table(statement, lang=finder.lang, **parameters))
        self._pos, self._rank = _pos_numbers(self.table["pos"]), self.table["rank"].to_numpy()
        self.concepts = self.table["concept"].combine_chunks().dictionary_encode().indices.to_numpy()

    def senses(self, keys: Sequence[str], pos: str | Sequence[str] | None) -> tuple[Numbers, Numbers]:
        """As `find`, in order, and only of one part of speech or of one for each key."""
        which, rows = self.find(keys)
        if pos:
            wanted = _pos_numbers(pa.repeat(pos, len(keys)) if isinstance(pos, str) else pa.array(pos))
            fits = self._pos[rows] == wanted[which]
            which, rows = which[fits], rows[fits]
        return which, rows[(which << 32 | self._pos[rows] << 24 | self._rank[rows]).argsort(kind="stable")]


def _pos_numbers(poses: pa.Array) -> Numbers:
    return np.asarray(pc.index_in(poses, pa.array(list(POS_ORDER))), np.int64)


def _senses_of_names(finder: Finder, queries: Sequence[str], unmatched: Numbers) -> tuple[Numbers, pa.Table]:
    indexes = np.flatnonzero(unmatched).tolist()
    named = finder.senses_named([queries[index] for index in indexes])
    found = [(index, each) for index in indexes for each in named.get(queries[index], ())]
    senses = summary_table([Synset(finder, *each) for _, each in found])
    return np.array([index for index, _ in found], np.int64), senses.select(_OF_SENSE)


def _with_concepts(snapshot: Snapshot, senses: pa.Table, details: bool) -> pa.Table:
    facts = Facts.of(snapshot)
    concepts = snapshot.cached(
        _with_concepts, lambda: facts.reader.table(for_all_keys(sql("explore/concepts")))
    )
    about = concepts.select(_OF_CONCEPT).take(pc.index_in(senses["concept"], concepts["concept"]))
    for name in _OF_CONCEPT:
        senses = senses.append_column(name, about[name])
    if details:
        distinct = senses["concept"].unique()
        texts, rows = facts.texts().many(distinct.to_pylist()), pc.index_in(senses["concept"], distinct)
        by_language = pa.map_(pa.string(), pa.list_(pa.string()))
        for kind in TEXT_KINDS:
            senses = senses.append_column(
                kind, pa.array([each.by_kind[kind] for each in texts.values()], by_language).take(rows)
            )
    return senses
