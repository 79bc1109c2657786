"""The stages that an encoder fills."""

from lexdb.derive.stage import Python, Stage
from lexdb.derive.tagging import MATRICES, SPLIT_TEXTS

STAGES = (
    Stage(
        "encoded_glosses",
        {
            "1_described": [MATRICES, Python("encoder.encoding", "encode_glosses")],
            "2_texts": [SPLIT_TEXTS],
            "3_uses": [Python("encoder.encoding", "encode_examples")],
        },
    ),
    Stage("encoded_usages", {"1_uses": [MATRICES, Python("encoder.encoding", "encode_usages")]}),
    Stage("encoded", {"1_linked": [MATRICES, Python("encoder.blending", "blend")]}),
)
