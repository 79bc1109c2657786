"""The stages that an encoder fills."""

from lexdb.derive.fusion import MATRICES, deferred, split_texts
from lexdb.derive.stage import Stage

STAGES = (
    Stage(
        "encoded_glosses",
        {
            "1_described": [MATRICES, deferred("encoder.encoding", "encode_glosses")],
            "2_texts": [split_texts],
            "3_uses": [deferred("encoder.encoding", "encode_examples")],
        },
    ),
    Stage(
        "encoded_usages", {"1_uses": [MATRICES, deferred("encoder.encoding", "encode_usages")]}, revision=2
    ),
    Stage("encoded", {"1_linked": [MATRICES, deferred("encoder.blending", "blend")]}),
)
