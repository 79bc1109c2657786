"""What an evaluation gives back."""

import hashlib
import json
from dataclasses import dataclass
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from lexdb.evaluate import statistics
from lexdb.evaluate.statistics import Values, per_cent


@dataclass(frozen=True)
class Result:
    """One method's or key file's answers, scored. Scores are in per cent."""

    name: str
    # A row per gold instance: id, dataset, pos, lemma, gold (a concept), supersense, ambiguous,
    # first_sense_right, answered, concept, confidence, and credit (the share of its answers that are right).
    instances: pa.Table
    signature: dict[str, Any]  # all that produced the answers

    @property
    def precision(self) -> float:
        return per_cent(self._values("credit").sum(), self._values("answered").sum())

    @property
    def recall(self) -> float:
        return per_cent(self._values("credit").sum(), len(self.instances))

    @property
    def f1(self) -> float:
        return statistics.f1(*self._outcomes)

    @property
    def interval(self) -> tuple[float, float]:
        """The 95 per cent bootstrap interval of F1."""
        return statistics.interval(*self._outcomes)

    @property
    def f1_where_first_sense_is_wrong(self) -> float:
        return self.where(~pc.field("first_sense_right")).f1

    @property
    def ambiguous_precision(self) -> float:
        """Precision on words with more than one candidate."""
        return self.where(pc.field("ambiguous")).precision

    @property
    def confident_half_precision(self) -> float | None:
        """Precision on the more confident half of the ambiguous words."""
        rated = self.where(pc.field("ambiguous"))._rated
        return rated and statistics.confident_half(*rated)

    @property
    def calibration_error(self) -> float | None:
        """Expected calibration error over ten bins, from 0 to 1."""
        rated = self._rated
        return rated and statistics.calibration_error(*rated)

    @property
    def agreement(self) -> float:
        """Taking the gold as another annotation: how often they agree on the words that both tag."""
        return self.precision

    @property
    def kappa(self) -> float | None:
        """Cohen's, where chance is what each would match by using a word's senses as often as it does."""
        both = self.where(pc.field("answered")).instances
        words = zip(both["lemma"].to_pylist(), both["pos"].to_pylist(), strict=True)
        return statistics.kappa(
            self.agreement / 100, list(words), both["gold"].to_pylist(), both["concept"].to_pylist()
        )

    @property
    def digest(self) -> str:
        """A short hash of the signature. Equal digests mean the same experiment."""
        return hashlib.sha256(json.dumps(self.signature, sort_keys=True).encode()).hexdigest()[:12]

    def where(self, condition: pc.Expression) -> "Result":
        """The result on some instances, such as `pyarrow.compute.field("pos") == "v"`."""
        return Result(self.name, self.instances.filter(condition), self.signature)

    def by(self, column: str) -> dict[str, "Result"]:
        """The result for each `dataset`, `pos` or other column's value."""
        values = self.instances[column].unique().to_pylist()
        return {value: self.where(pc.field(column) == value) for value in values}

    def p_value(self, other: "Result") -> float:
        """The paired bootstrap test of this F1 against another's on the same instances."""
        return statistics.paired_p(self._outcomes, other._outcomes)

    def to_dict(self) -> dict[str, Any]:
        extras = ["f1_where_first_sense_is_wrong", "ambiguous_precision", "confident_half_precision"]
        return {
            "name": self.name,
            **self._scores(),
            "interval": self.interval,
            "datasets": {name: part._scores() for name, part in self.by("dataset").items()},
            "pos": {name: part._scores() for name, part in self.by("pos").items()},
            "supersenses": {name: part._scores() for name, part in self.by("supersense").items()},
            "agreement": self.agreement,
            "kappa": self.kappa,
            **{name: getattr(self, name) for name in [*extras, "calibration_error", "signature", "digest"]},
        }

    def __repr__(self) -> str:
        return f"<{self.name}: F1 {self.f1:.1f} on {len(self.instances):,} instances>"

    def _scores(self) -> dict[str, float]:
        counts = {"instances": len(self.instances), "answered": int(self._values("answered").sum())}
        return {"precision": self.precision, "recall": self.recall, "f1": self.f1, **counts}

    def _values(self, column: str) -> Values:
        values: Values = self.instances[column].cast(pa.float64()).to_numpy()
        return values

    @property
    def _outcomes(self) -> tuple[Values, Values]:
        return self._values("credit"), self._values("answered")

    @property
    def _rated(self) -> tuple[Values, Values] | None:
        rated = self.where(pc.field("confidence").is_valid())
        return (rated._values("credit"), rated._values("confidence")) if len(rated.instances) else None


@dataclass(frozen=True)
class Evaluation:
    results: list[Result]  # in the order asked for
    baseline: Result  # the first sense
    notes: list[str]  # what could not be scored, and why

    @property
    def f1(self) -> float:
        """The F1 of the first result."""
        return self.results[0].f1

    def to_dict(self) -> dict[str, Any]:
        """The first result's fields, then every result and the baseline, each tested against the first."""
        first = self.results[0]
        *results, baseline = [
            result.to_dict() | {"p_value": None if result is first else result.p_value(first)}
            for result in [*self.results, self.baseline]
        ]
        return results[0] | {"results": results, "baseline": baseline, "notes": self.notes}
