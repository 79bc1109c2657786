"""How alike two concepts are. A measure takes two nodes, or two arrays of them. No score is NaN."""

from collections.abc import Callable
from functools import partial
from math import nan

import numpy as np
import orjson

from lexdb.errors import NotLoadedError, OptionError
from lexdb.store.built import Built, schema
from lexdb.store.memory import Reader
from lexdb.store.runs import Numbers
from lexdb.store.snapshot import Snapshot
from lexdb.store.sql import sql
from lexdb.taxonomy.hierarchy import Hierarchy
from lexdb.taxonomy.nodes import NOUN, VERB, Nodes
from lexdb.taxonomy.sets import OneOrMany, where

Measure = Callable[[OneOrMany, OneOrMany], OneOrMany]
MEASURES = ("path", "lch", "wup", "res", "jcn", "lin", "lesk")
INFINITY = 1e300  # as in NLTK
_PAIRS_AT_ONCE = 4096  # so that the work stays in the processor's cache


def measure(snapshot: Snapshot, name: str, lexicons: tuple[str, ...], ic: str | None, lang: str) -> Measure:
    """The measure in these wordnets' hierarchy. `lang` is that of Lesk's glosses if English has none."""

    if not isinstance(ic, str | None):
        raise OptionError("--ic is the name of a loaded source, such as ic-brown. Leave it out for SemCor's.")

    def make() -> Measure:
        check(snapshot, name, ic)
        if name == "lesk":
            return partial(lesk, Reader.of(snapshot), Nodes.of(snapshot), _gloss_words(snapshot, lang))
        hierarchy = Hierarchy.of(snapshot, *lexicons)
        if name in _BY_INFORMATION:
            information = snapshot.cached(("information", ic), lambda: _information(snapshot, ic))
            compare = partial(_BY_INFORMATION[name], hierarchy, information)
        elif name == "lch":
            compare = partial(lch, hierarchy, _hierarchy_depths(hierarchy))
        elif name == "wup":
            compare = partial(wup, hierarchy, hierarchy.depths.least * 2 * _ITSELF + hierarchy.precedence)
        else:
            compare = partial(path, hierarchy)
        return partial(_in_parts, compare)

    return snapshot.cached((measure, name, lexicons, ic, lang), make)


def check(snapshot: Snapshot, name: str, ic: str | None) -> None:
    if name not in MEASURES:
        raise OptionError(f"There is no measure {name}. Choose from: {', '.join(MEASURES)}.")
    if name not in _BY_INFORMATION:
        if ic:
            raise OptionError(
                f"{name} does not use information content. Leave --ic out, or use res, jcn or lin."
            )
        return
    query = "SELECT source FROM sources WHERE kind = 'information-content' ORDER BY source"
    loaded = snapshot.cached(query, lambda: [source for (source,) in Reader.of(snapshot).rows(query)])
    if not loaded:
        raise NotLoadedError(f"{name} needs information content. To load SemCor's, run: lexdb ingest wordnet")
    if ic and ic not in loaded:
        raise OptionError(f"No information content is called {ic}. Choose --ic from: {', '.join(loaded)}.")


def score(
    snapshot: Snapshot, name: str, lexicons: tuple[str, ...], ic: str | None, lang: str, a: int, b: int
) -> float | None:
    """That of two concepts."""
    nodes = Nodes.of(snapshot)
    found = float(measure(snapshot, name, lexicons, ic, lang)(nodes[a], nodes[b]))
    return found if found == found else None


def path(hierarchy: Hierarchy, a: OneOrMany, b: OneOrMany) -> OneOrMany:
    """One over the number of concepts on the shortest path."""
    return 1 / (hierarchy.distance(a, b, _has_root(hierarchy, a, b)) + 1)


def lch(hierarchy: Hierarchy, depths: Numbers, a: OneOrMany, b: OneOrMany) -> OneOrMany:
    """Leacock and Chodorow: the shortest path against the depth of the hierarchy."""
    depth = where(_are_alike(hierarchy, a, b), depths[hierarchy.nodes.pos[a]], nan)
    return np.log(2 * depth / (hierarchy.distance(a, b, _has_root(hierarchy, a, b)) + 1))


def wup(hierarchy: Hierarchy, order: Numbers, a: OneOrMany, b: OneOrMany) -> OneOrMany:
    """Wu and Palmer: the depth of the deepest common ancestor against the concepts' depths by way of it.

    Of equally deep ancestors, NLTK takes the first concept, then the virtual root, then the first by name.
    """
    ancestors, depths = hierarchy.ancestors, hierarchy.depths
    common = ancestors.shared(a, b)
    place = common.place_of_greatest(order.take(common.members) + (common.in_a == 0) * _ITSELF)
    deepest = common.members[place]
    links = _climb(hierarchy, a, deepest, common.in_a[place], common.least(common.in_a))
    links = links + _climb(hierarchy, b, deepest, common.in_b[place], common.least(common.in_b))
    depth = 2 * (depths.most[deepest] + 1)
    score = where(deepest == hierarchy.root, nan, depth / (links + depth))
    at_root = _has_root(hierarchy, a, b) & (depths.least[deepest] == 0) & (deepest != a)
    by_root = 2 / (common.last(common.in_a) + common.last(common.in_b) + 2)
    return where(a == b, 1.0, where(at_root, by_root, score))


def res(hierarchy: Hierarchy, information: Numbers, a: OneOrMany, b: OneOrMany) -> OneOrMany:
    """Resnik: the information content of the most informative common ancestor."""
    common = hierarchy.ancestors.shared(a, b)
    return where(_are_alike(hierarchy, a, b), common.greatest(information.take(common.members)), nan)


def jcn(hierarchy: Hierarchy, information: Numbers, a: OneOrMany, b: OneOrMany) -> OneOrMany:
    """Jiang and Conrath: one over the information that the concepts do not share."""
    shared, in_a, in_b = res(hierarchy, information, a, b), information[a], information[b]
    apart = in_a + in_b - 2 * shared
    score = where(in_a * in_b > 0, where(apart == 0, INFINITY, 1 / where(apart == 0, 1, apart)), 0)
    return where(shared != shared, nan, where(a == b, INFINITY, score))


def lin(hierarchy: Hierarchy, information: Numbers, a: OneOrMany, b: OneOrMany) -> OneOrMany:
    """Lin: the share of their information that the concepts have in common."""
    shared, in_a, in_b = res(hierarchy, information, a, b), information[a], information[b]
    score = 2 * shared / where(in_a * in_b > 0, in_a + in_b, np.inf)
    return where(shared != shared, nan, where(a == b, 1, score))


def lesk(reader: Reader, nodes: Nodes, gloss_words: str, a: OneOrMany, b: OneOrMany) -> OneOrMany:
    """The overlap of their glosses, which is a query."""
    a_json, b_json = (orjson.dumps(nodes.concepts[np.atleast_1d(each)].tolist()).decode() for each in (a, b))
    (scores,) = reader.arrays(sql("taxonomy/lesk"), a=a_json, b=b_json, gloss_words=gloss_words)
    return scores if isinstance(a, np.ndarray) else scores[0]


_BY_INFORMATION = {"res": res, "jcn": jcn, "lin": lin}
_ITSELF = 1 << 26  # above any precedence by name, and below a step in depth


def _in_parts(compare: Measure, a: OneOrMany, b: OneOrMany) -> OneOrMany:
    if not isinstance(a, np.ndarray):
        return compare(a, b)
    scores = np.empty(len(a))
    for start in range(0, len(a), _PAIRS_AT_ONCE):
        part = slice(start, start + _PAIRS_AT_ONCE)
        scores[part] = compare(a[part], b[part])
    return scores


def _has_root(hierarchy: Hierarchy, a: OneOrMany, b: OneOrMany) -> OneOrMany:
    """Verbs have many roots, so they meet at a virtual one. Two nouns have no such root."""
    return hierarchy.nodes.pos[a] * hierarchy.nodes.pos[b] >= NOUN * VERB


def _are_alike(hierarchy: Hierarchy, a: OneOrMany, b: OneOrMany) -> OneOrMany:
    """Whether they are two nouns or two verbs."""
    pos = hierarchy.nodes.pos[a]
    return (pos == hierarchy.nodes.pos[b]) & (pos > 0)


def _climb(
    hierarchy: Hierarchy, node: OneOrMany, ancestor: OneOrMany, links: OneOrMany, nearest: OneOrMany
) -> OneOrMany:
    """The distance to an ancestor that is `links` straight up. Passing above it may be shorter."""
    unsure = (nearest + 1 < links) & (ancestor != hierarchy.root)
    if isinstance(unsure, np.ndarray):
        links[unsure] = hierarchy.distance(node[unsure], ancestor[unsure], True)
        return links
    return hierarchy.distance(node, ancestor, True) if unsure else links


def _hierarchy_depths(hierarchy: Hierarchy) -> Numbers:
    """By part of speech. Verbs count their virtual root."""
    most, pos = hierarchy.depths.most[:-1], hierarchy.nodes.pos
    nouns, verbs = (most[pos == each].max(initial=0) for each in (NOUN, VERB))
    return np.array([nan, nouns or nan, verbs + 1])


def _information(snapshot: Snapshot, ic: str | None) -> Numbers:
    """Each node's information content: 0 for one that was never seen, and for the virtual root."""
    reader, nodes = Reader.of(snapshot), Nodes.of(snapshot)
    concepts, contents = reader.arrays(sql("taxonomy/information"), counts=ic or None)
    information = np.zeros(nodes.count + 1)
    information[nodes.find(concepts)] = contents
    information[-1] = 0  # where the concepts that are not loaded went
    return information


def _gloss_words(snapshot: Snapshot, lang: str) -> str:
    """The table of the glosses' content lemmas."""
    glossed = Built.of(snapshot).languages("glosses")
    if not glossed:
        raise NotLoadedError("lesk needs a wordnet with glosses. Run: lexdb ingest wordnet")
    chosen = next((each for each in ("en", lang) if each in glossed), glossed[0])
    return f"{schema('glosses', chosen)}.gloss_words"
