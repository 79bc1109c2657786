"""Weigh the evidence."""

from collections import defaultdict
from typing import Any, ClassVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexdb.derive.learnt import learnt_sentences
from lexdb.errors import OptionError
from lexdb.store.built import Built
from lexdb.store.inventory import loaded_language
from lexdb.store.snapshot import Snapshot
from lexdb.wsd import queries
from lexdb.wsd.candidates import Candidates, Rows, Scores
from lexdb.wsd.fusion.encoded import encoder_for
from lexdb.wsd.fusion.evidence import Feature, Setting, Values
from lexdb.wsd.fusion.glossary import head_start
from lexdb.wsd.fusion.kinds import EVIDENCE, FIT_BY_BEST, FIT_FEATURES, KINDS, SHIPPED_KINDS, WORDNET_KINDS
from lexdb.wsd.fusion.shipped import corpora_are_learnt
from lexdb.wsd.fusion.weights import CLASSES, Table, Weights, added, under
from lexdb.wsd.method import Method, Verdict
from lexdb.wsd.options import Options
from lexdb.wsd.senses import Senses

# Below this chance that any sense fits, a token gets no common word's sense: Dell is no wooded hollow.
# An answer adds to F1 only if its chance is above half of F1, which is about a third.
MIN_FIT = 1 / 3
# A language has counts of its own if this share of its senses do.
COUNTED_SHARE = 0.05


def classes(candidates: Candidates) -> Rows:
    """For each candidate, the place in CLASSES of its part of speech, or of `?` if its token's is unknown."""
    of_choice = np.asarray(pc.index_in(candidates.choices["pos"], pa.array(CLASSES)), np.int64)
    is_unclassed = np.asarray(pc.equal(candidates.tokens["pos"].take(candidates.targets), "?"))
    return np.where(candidates.spread(is_unclassed), CLASSES.index("?"), of_choice[candidates.choice])


class Fusion(Method):
    """A sense's confidence is the product of three chances: that its reading is right, that it is the sense
    of that reading (the softmax of its score), and that any sense fits the token.
    """

    weighs_readings = True
    defaults: ClassVar[dict[str, Any]] = {"languages": "", "without": ""}
    gathers_unweighted = False  # evidence that weighs nothing is needed only to fit weights

    def __init__(self, snapshot: Snapshot, lang: str, options: Options) -> None:
        super().__init__(snapshot, lang, options)
        setting = Setting(snapshot, lang, self._gloss_languages(), self._kinds(), self.notices)
        self.weights = Weights.read(options.weights) if options.weights else _default_weights(setting)
        if not self.gathers_unweighted:
            setting.kinds.intersection_update({*self.weights.kinds, "domain"})
        self._measures = [measure for evidence in EVIDENCE for measure in evidence.measures(setting)]
        self._fit = queries.query("fit", lang, ("token", *FIT_FEATURES))
        self._queries = (
            *dict.fromkeys(query for each in self._measures for query in each.queries),
            self._fit,
        )
        further = {kind for measure in self._measures for kind in measure.kinds} - WORDNET_KINDS
        self.judges_apart = "encoder" not in further
        self.conditions = {"always", *(f"with {kind}" for kind in further)}
        if lang != "en" and Senses.of(snapshot, lang, None).counted_share <= COUNTED_SHARE:
            self.conditions.add("uncounted")
        if further >= {"usages", "shipped usages"} and corpora_are_learnt(snapshot):
            self.conditions.add("repeated")
        self._uses_shipped = not further.isdisjoint(SHIPPED_KINDS)
        self._sense_weights, self._fit_weights = map(self._by_class, (self.weights.senses, self.weights.fits))
        self.signature["weights"] = self.weights.checksum
        self.tuned_on = self.weights.tuned_on
        if (encoded := encoder_for(setting)) and encoded.usable and encoded.is_trained:
            self.reader = encoded.read

    def learnt_from(self) -> frozenset[int]:
        return learnt_sentences() if self._uses_shipped or self.reader else frozenset()

    def of_senses(self, candidates: Candidates) -> Values:
        """What says which sense a target has: an element per candidate."""
        return (found for measure in self._measures for found in measure.compute(candidates))

    def of_fit(self, candidates: Candidates, of_senses: Values) -> Values:
        """What says whether a target has any of its senses: an element per target."""
        columns = candidates.fetch(self._fit)
        order = columns["token"].argsort()
        yield from ((Feature(name, ("fit",)), columns[name][order]) for name in FIT_FEATURES)
        found = {feature.name: values for feature, values in of_senses}
        for name, source in FIT_BY_BEST.items():
            if source in found:
                yield Feature(name, ("fit",)), np.maximum.reduceat(found[source], candidates.starts)

    def judge(self, candidates: Candidates) -> Verdict:
        candidates.fetch_together(self._queries)
        features, of_class = list(self.of_senses(candidates)), classes(candidates)
        kinds = _weigh(self._sense_weights, features, of_class)
        if (in_glossary := candidates.column("in_glossary")).any():
            kinds["glossary"] = head_start(candidates, kinds, in_glossary)
        # A rivalry has only its own chance to share among its senses, however well they score.
        rivalry, chance, share = candidates.rivalries()
        score = sum(kinds.values(), np.zeros(len(candidates)))
        odds = np.exp(np.maximum(score - candidates.highest(score), -700))
        scale = share * chance / np.bincount(rivalry, share * odds)[rivalry]
        kinds["reading"] = np.log(scale / candidates.highest(scale))
        fit = _weigh(self._fit_weights, self.of_fit(candidates, features), of_class[candidates.starts])["fit"]
        fits = np.where(candidates.column("always"), 1, candidates.spread(1 / (1 + np.exp(-fit))))
        is_name = candidates.column("capitalised")
        confidence = odds * scale * np.where(is_name | (fits >= MIN_FIT), fits, 0)
        return Verdict(score + kinds["reading"], confidence, kinds, odds * scale)

    def _by_class(self, table: Table) -> dict[str, Scores]:
        """Each feature's weight for each part of speech."""
        weights = [under(table, {*self.conditions, name}) for name in CLASSES]
        return {name: np.array([each[name] for each in weights], float) for name in set().union(*weights)}

    def _gloss_languages(self) -> list[str]:
        loaded, named = Built.of(self.snapshot).languages("glosses"), self.parameters["languages"]
        if named == "all":
            return loaded
        names = named.split(",") if named else [self.lang, *(["en"] if "en" in loaded else [])]
        return list(dict.fromkeys(loaded_language(self.snapshot, name) for name in names))

    def _kinds(self) -> set[str]:
        without = {kind.strip() for kind in self.parameters["without"].split(",")} - {""}
        if unknown := without - {*KINDS}:
            raise OptionError(
                f"--set without: there is no evidence {min(unknown)}. Choose from: {', '.join(KINDS)}."
            )
        return {*KINDS} - without


def _default_weights(setting: Setting) -> Weights:
    """A trained encoder brings its own for the senses, and adds to those for whether any fits."""
    shipped, encoded = Weights.shipped(), encoder_for(setting)
    if not encoded or not encoded.weights:
        return shipped
    own = Weights.parse(encoded.weights, "The encoder's weights")
    return Weights(own.senses, added(shipped.fits, own.fits))


def _weigh(weights: dict[str, Scores], features: Values, of_class: Rows) -> dict[str, Scores]:
    """The weighted sum of each kind's features."""
    kinds: dict[str, Scores] = defaultdict(lambda: np.zeros(len(of_class)))
    for feature, values in features:
        if feature.name in weights:
            kinds[feature.kinds[0]] += weights[feature.name].take(of_class) * values
    return kinds
