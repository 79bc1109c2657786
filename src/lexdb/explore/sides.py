"""From one side of the pairs that are compared to the concepts that it may mean."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from lexdb.errors import NotFoundError, OptionError
from lexdb.explore.finder import NOT_UNICODE, Finder, Found
from lexdb.explore.sense import read_senses
from lexdb.explore.synsets import Synset, Synsets
from lexdb.store.runs import Numbers
from lexdb.store.sql import sql
from lexdb.taxonomy.nodes import Nodes

if TYPE_CHECKING:
    import pyarrow as pa

Side = str | int | Synset  # a word, the name of a sense, a concept's number or a synset
Meaning = tuple[int, str]  # a concept, and the wordnet whose hierarchy it is in


class Meanings(NamedTuple):
    """Each side's meanings are a run of `nodes`, likeliest first. One that has none has the node -1."""

    starts: Numbers
    sizes: Numbers
    nodes: Numbers
    wordnets: Numbers  # for each node, a place in `lexicons`
    lexicons: list[str]

    @classmethod
    def of(cls, finder: Finder, meanings: Sequence[list[Meaning]]) -> "Meanings":
        lexicons = {_default_wordnet(finder): 0}
        flat = [each for its in meanings for each in its or [(-1, _default_wordnet(finder))]]
        wordnets = np.array([lexicons.setdefault(lexicon, len(lexicons)) for _, lexicon in flat], np.int64)
        nodes = Nodes.of(finder.snapshot()).find(np.array([concept for concept, _ in flat], np.int64))
        sizes = np.array([len(its) or 1 for its in meanings], np.int64)
        return cls(sizes.cumsum() - sizes, sizes, nodes, wordnets, list(lexicons))


def meanings_of(finder: Finder, side: Any) -> list[Meaning]:
    if isinstance(side, Synset):
        return [(side.concept, finder.lexicon or side._wordnet)]
    if isinstance(side, str):
        # A name is far likelier than a word to have a digit, and needs no vocabulary.
        named = finder.named([side]).get(side) if _has_digit(side) else None
        return _meanings(finder, named or _senses(finder, side))
    try:
        return _meanings(finder, [finder.one(side)])
    except NotFoundError:
        return []
    except OptionError as error:
        raise OptionError(
            f"{side!r} is not a word, the name of a sense, a concept's number or a synset."
        ) from error


def resolve(finder: Finder, labels: "pa.Array", objects: Sequence[Side] | None) -> Meanings:
    """The meanings of sides that are these texts, or else these objects. Most need no work in Python."""
    import pyarrow.compute as pc

    (plain, plain_nodes), usual = _plain(finder), _default_wordnet(finder)
    places = pc.index_in(labels, plain["number" if objects else "pwn30"], skip_nulls=True)
    places = np.array(places.fill_null(-1), np.int64)
    if objects:  # only a number, or a synset of the usual wordnet, is plain
        places[[isinstance(each, str) or getattr(each, "_wordnet", usual) != usual for each in objects]] = -1
    others = np.flatnonzero(places < 0)
    sides = [objects[index] for index in others.tolist()] if objects else labels.take(others).to_pylist()
    numbers: dict[object, int] = {}
    which = [numbers.setdefault(_identity(side), len(numbers)) for side in sides]
    distinct = dict(zip(which, sides, strict=True)).values()
    _read_ahead(finder, [side for side in distinct if isinstance(side, str) and _has_digit(side)])
    rest = Meanings.of(finder, [meanings_of(finder, side) for side in distinct])
    starts, sizes = places + len(rest.nodes), np.ones(len(labels), np.int64)
    starts[others], sizes[others] = rest.starts[which], rest.sizes[which]
    nodes, wordnets = np.append(rest.nodes, plain_nodes), np.append(rest.wordnets, 0 * plain_nodes)
    return Meanings(starts, sizes, nodes, wordnets, rest.lexicons)


def flattened(pairs: Sequence[Sequence[Side]]) -> "tuple[pa.Array, list[Side] | None]":
    """Side after side as text and, unless they all are texts, as they are."""
    import pyarrow as pa

    problem = "Each pair must be two words, names or synsets."
    if str in {*map(type, pairs)}:
        raise OptionError(problem)
    try:
        with suppress(pa.ArrowException, TypeError):
            if not (texts := pa.array(pairs, pa.list_(pa.string(), 2))).null_count:
                return texts.values, None
        sides = [side for a, b in pairs for side in (a, b)]
        return pa.array([*map(_label, sides)], pa.string()), sides
    except UnicodeEncodeError as error:
        raise OptionError(NOT_UNICODE) from error
    except (TypeError, ValueError) as error:
        raise OptionError(problem) from error


def _senses(finder: Finder, word: str) -> list[Found]:
    """Loading another wordnet of English adds no senses to a word that English has, and a wordnet of English
    that was chosen borrows the words that it lacks."""
    lineages = finder.facts().lineages
    senses = finder.senses(word)
    if not finder.lexicon:
        return [each for each in senses if each.lexicon == lineages.english] or senses
    for lender in lineages[finder.lexicon][1:]:
        if not senses and lineages.languages[lender] == finder.lang:
            senses = Finder(finder.snapshot, None, finder.pos, lender).senses(word)
    return senses or finder.named([word]).get(word, [])


def _meanings(finder: Finder, found: list[Found]) -> list[Meaning]:
    return [(each.concept, finder.lexicon or each.lexicon or Synset(finder, *each).lexicon) for each in found]


def _default_wordnet(finder: Finder) -> str:
    return finder.lexicon or finder.facts().lineages.english or ""


def _plain(finder: Finder) -> "tuple[pa.Table, Numbers]":
    """The concepts that are known to be in the default wordnet's hierarchy, and their nodes."""
    snapshot, facts = finder.snapshot(), finder.facts()

    def load() -> "tuple[pa.Table, Numbers]":
        lineages = facts.lineages
        of_language = [each for each, lang in lineages.languages.items() if lang == finder.lang]
        usual = lineages.of_hierarchy([_default_wordnet(finder)])
        is_usual = finder.lexicon or finder.lang == "en" or lineages.of_hierarchy(of_language) == usual
        only = None if finder.lexicon else _default_wordnet(finder) if is_usual else ""
        table = facts.reader.table(sql("explore/offsets"), lexicon=only).combine_chunks()
        return table, Nodes.of(snapshot).find(table["concept"].to_numpy())

    return snapshot.cached((_plain, finder.lang, finder.lexicon), load)


def _read_ahead(finder: Finder, names: list[str]) -> None:
    if names:
        found = [each for its in finder.named(names).values() for each in its if not each.lexicon]
        read_senses(finder.facts(), Synsets.of(finder, found))


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _label(side: Any) -> str:
    return side if isinstance(side, str) else str(getattr(side, "concept", side))


def _identity(side: Any) -> object:
    return side if isinstance(side, str | int) else id(side)
