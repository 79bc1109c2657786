"""The stages that the methods read."""

from lexdb.derive.stage import Python, Stage, Step

PROFILE: list[Step] = ["derive/profile_table", "derive/profile"]
MATRICES = "derive/matrices"
SPLIT_TEXTS = Python("derive.steps", "split_texts")
# What decides a form's lemmas, and so the terms of a text.
LEMMA_FILES = [
    *(f"text/{name}.py" for name in ("vocabulary", "inflection", "spelling", "keys", "stopwords")),
    *("text/models/*.npz", "db/text/words.sql", "db/text/forms.sql"),
]
TERM_FILES = [*LEMMA_FILES, *(f"text/{name}.py" for name in ("terms", "tokeniser", "segmenter"))]

STAGES = (
    Stage(
        "words",
        {
            "1_frame_sets": [Python("derive.steps", "read_frame_cues")],
            "2_tagged_senses": ["derive/new_counts"],
        },
        ["derive/frame_cues.csv"],
    ),
    Stage("spread"),
    Stage("inflected", {"1_words": [Python("derive.inflected", "list_other_lemmas")]}, LEMMA_FILES),
    Stage("glosses", {"1_texts": [SPLIT_TEXTS], "6_gloss_counts": PROFILE}, TERM_FILES),
    Stage(
        "usages",
        {"3_counts": [*PROFILE, Python("derive.shipped", "count_learnt")]},
        ["derive/learnt/sentences.npz"],
    ),
    Stage("pairs", {"1_counts": PROFILE}),
    Stage(
        "shipped",
        {"1_words": [MATRICES, Python("derive.shipped", "read_shipped")]},
        ["derive/learnt/*.npz", "derive/learnt/*.parquet", "db/derive/lenders.sql"],
    ),
    Stage("domain"),
    Stage("spaces", {"1_term_vectors": [MATRICES, Python("derive.spaces", "build_spaces")]}),
    # Only the papers' methods read these.
    Stage("nearest", {"1_forms": [Python("derive.steps", "lemmatise_forms")]}, LEMMA_FILES),
    Stage("attested", {"1_texts": [SPLIT_TEXTS]}, TERM_FILES),
)
