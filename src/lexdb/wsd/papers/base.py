"""What the papers' methods share: checking parameters, and running the statements in db/evidence/papers/."""

from typing import Any

import numpy as np

from lexdb.errors import OptionError
from lexdb.store.sql import sql
from lexdb.store.statements import statement
from lexdb.wsd.candidates import Candidates, Scores
from lexdb.wsd.method import Method


def run(
    candidates: Candidates, name: str, lang: str | None = None, concepts: str = "", **parameters: object
) -> None:
    """Run a statement that makes or fills a temporary table, with `concepts` bound to that SQL."""
    template = sql(f"evidence/papers/{name}")
    candidates.workspace.run(statement(template, lang or candidates.lang, concepts=concepts), parameters)


def one_of(method: Method, name: str, *choices: str) -> str:
    value = str(method.parameters[name]).lower()
    if value not in choices:
        raise OptionError(f"--set {name} takes {', '.join(choices[:-1])} or {choices[-1]}, not {value!r}.")
    return value


def between(method: Method, name: str, low: float, high: float) -> Any:
    value: Any = method.parameters[name]
    if not low <= value <= high:
        raise OptionError(f"--set {name} must be from {low:,} to {high:,}, not {value:,}.")
    return value


def listed(method: Method, name: str) -> list[str]:
    """The items of a parameter. A plus separates them too, since --sweep has taken the comma."""
    return str(method.parameters[name]).replace("+", " ").replace(",", " ").split()


def sources(method: Method) -> list[tuple[str, str, str | None, int | None]]:
    """The id, kind and language of each loaded source, and how many neighbours it keeps for a word."""

    def read() -> list[tuple[str, str, str | None, int | None]]:
        with method.snapshot.cursor() as cursor:
            return cursor.execute(sql("evidence/papers/sources")).fetchall()

    return method.snapshot.cached("papers' sources", read)


def total(evidence: dict[str, Scores]) -> Scores:
    """The sum of all kinds. Scores are whole millionths, so rounding keeps a tie a tie."""
    scores: Scores = np.sum(list(evidence.values()), axis=0).round(6)
    return scores
