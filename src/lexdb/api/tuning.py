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
        reviewed: bool = False,
        report: Callable[[str], None] = lambda _: None,
    ) -> "Tuned":
        """Fit fusion's weights to Raganato XML and its `keys`, SemCor or a corrected file, for `output`."""
        from lexdb.corpus.corrected import read_any_gold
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
        with self.snapshot().cursor() as cursor:
            gold = read_any_gold(cursor, Path(data), Path(keys) if keys else None, encoding, reviewed)
        sample = " ".join(gold.tokens["text"][:1000].to_pylist())
        lang = text_language(snapshot, lang or gold.lang, sample, str(data))
        tuned = tune(snapshot, LabelledText.of(snapshot, lang, gold), report)
        if output:
            tuned.weights.write(Path(output))
        return tuned
