"""The stages that an encoder fills."""

from collections.abc import Iterator

from lexdb.derive.stage import Python, Stage, sql_under
from lexdb.derive.tagging import MATRICES, SPLIT_TEXTS

MODEL = "encoder/model.py"


class SensesStage(Stage):
    def code(self) -> Iterator[str]:
        yield from super().code()
        yield from sql_under("encoder")  # which the training script reads too


STAGES = (
    Stage("encoded_glosses", files=["encoder/glosses.py", MODEL]),
    Stage(
        "encoded_examples",
        {"1_texts": [SPLIT_TEXTS], "2_uses": [MATRICES, Python("encoder.encoding", "encode_examples")]},
        [MODEL],
    ),
    Stage("encoded_usages", {"1_uses": [MATRICES, Python("encoder.encoding", "encode_usages")]}, [MODEL]),
    SensesStage(
        "encoded",
        {"1_read_lexicons": [MATRICES, Python("encoder.senses", "encode_senses")]},
        ["encoder/relatives.py"],
    ),
)
