"""Fit the weights of fusion."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from lexdb.api.base import Base
from lexdb.errors import LexdbError, OptionError

if TYPE_CHECKING:
    from lexdb.tuning.tuning import Tuned

File = str | os.PathLike[str]


class Tuning(Base):
    def tune(
        self,
        data: File,
        keys: File | None = None,
        output: File | None = None,
        *,
        lang: str | None = None,
        encoding: str | None = None,
        report: Callable[[str], None] = lambda _: None,
    ) -> "Tuned":
        """Fit fusion's weights to Raganato XML and its `keys`, or to SemCor, and write them to `output`."""
        from lexdb.corpus.gold import read_gold
        from lexdb.text.language_check import text_language
        from lexdb.tuning.labelled import LabelledText
        from lexdb.tuning.tuning import tune
        from lexdb.wsd.fusion.weights import Weights

        snapshot = self.snapshot()
        if output and Path(output).exists():
            try:
                Weights.read(Path(output))
            except LexdbError:
                raise OptionError(
                    f"{output} exists and is not a weights file. Name another with -o."
                ) from None
        gold = read_gold(Path(data), Path(keys) if keys else None, encoding)
        sample = " ".join(gold.tokens["text"][:1000].to_pylist())
        lang = text_language(snapshot, lang or gold.lang, sample, str(data))
        tuned = tune(snapshot, LabelledText.of(snapshot, lang, gold), report)
        if output:
            tuned.weights.write(Path(output))
        return tuned
