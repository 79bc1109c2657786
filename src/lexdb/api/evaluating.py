"""Score methods against gold."""

import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from lexdb.api.base import Base
from lexdb.api.sources import Sources
from lexdb.errors import OptionError

if TYPE_CHECKING:
    from lexdb.evaluate.results import Evaluation
    from lexdb.store.snapshot import Snapshot

File = str | os.PathLike[str]


class Evaluating(Base):
    def evaluate(
        self,
        data: File,
        keys: File | None = None,
        method: str | Sequence[str] = (),
        *,
        answers: File | Sequence[File] = (),
        settings: Mapping[str, object] | None = None,
        sweep: Mapping[str, Sequence[object]] | None = None,
        weights: File | None = None,
        min_confidence: float = 0.0,
        raw: bool = False,
        analyser: str | None = None,
        lang: str | None = None,
        lexicon: str | None = None,
        without: str | Sequence[str] = (),
        allow_seen: bool = False,
        encoding: str | None = None,
        reviewed: bool = False,
    ) -> "Evaluation":
        """Score methods, or files of `answers`, on Raganato XML and its `keys`, SemCor or a corrected file.

        With neither, the method is fusion. Each argument is the option of `lexdb eval` of that name.
        """
        from lexdb.corpus.corrected import read_any_gold
        from lexdb.evaluate.answer_key import AnswerKey
        from lexdb.evaluate.experiment import Experiment, variants
        from lexdb.evaluate.results import Evaluation
        from lexdb.text.language_check import text_language

        files = [Path(path) for path in ([answers] if isinstance(answers, str | os.PathLike) else answers)]
        methods = [method] if isinstance(method, str) else list(method) or ([] if files else ["fusion"])
        if analyser and not raw:
            raise OptionError("--analyser has no effect on a gold analysis. Add --raw.")
        if not methods and (settings or sweep or weights or min_confidence):
            raise OptionError("A key file's answers cannot be changed by options. Add a --method for them.")
        runs = {
            name: replace(options, weights=Path(weights) if weights else None, min_confidence=min_confidence)
            for name, options in variants(methods, settings or {}, sweep or {}).items()
        }
        with self.snapshot().cursor() as cursor:
            gold = read_any_gold(cursor, Path(data), Path(keys) if keys else None, encoding, reviewed)
        with self._without([without] if isinstance(without, str) else without) as snapshot:
            sample = " ".join(gold.tokens["text"][:1000].to_pylist())
            lang = text_language(snapshot, lang or gold.lang, sample, str(data))
            key = AnswerKey(snapshot, gold, Path(data), Path(keys or data))
            lexicon = lexicon or key.inventory(lang)
            experiment = Experiment(snapshot, gold, key, str(data), lang, lexicon, raw, analyser, allow_seen)
            results = [experiment.run(name, options) for name, options in runs.items()]
            results += [experiment.score_file(path, encoding) for path in files]
            return Evaluation(results, experiment.baseline(), key.notes)

    @contextmanager
    def _without(self, sources: Sequence[str]) -> Iterator["Snapshot"]:
        """The database, or a temporary copy from which some sources have been removed."""
        snapshot = self.snapshot()
        if not sources:
            yield snapshot
            return
        with TemporaryDirectory(prefix="lexdb-") as folder, Sources(Path(folder, "db"), self.threads) as copy:
            shutil.copyfile(self.path, copy.path)
            copy.remove(*dict.fromkeys(sources))
            yield copy.snapshot()
