"""The stages that candidates and fusion read."""

from importlib import import_module
from importlib.resources import files

from lexdb.derive.stage import Stage, Step
from lexdb.store.sql import Connection


def _read_frame_cues(connection: Connection, lang: str) -> None:
    path = str(files("lexdb.derive") / "frame_cues.csv")
    connection.execute(
        "CREATE TEMP TABLE frame_cues AS FROM read_csv(?, types = ['VARCHAR', 'VARCHAR', 'INTEGER'])", [path]
    )


def split_texts(connection: Connection, lang: str) -> None:
    from lexdb.text.terms import terms

    texts = connection.sql("SELECT text FROM texts ORDER BY row").to_arrow_table()["text"]
    connection.register("text_words", terms(connection, lang, texts.combine_chunks()))


def deferred(module: str, function: str) -> Step:
    """A step from a module that is slow to import, which reading the database must not pay for."""
    return lambda connection, lang: getattr(import_module(f"lexdb.{module}"), function)(connection, lang)


PROFILE: list[Step] = ["derive/profile_table", "derive/profile"]
MATRICES = "derive/matrices"

STAGES = (
    Stage(
        "words", {"1_frame_sets": [_read_frame_cues], "2_tagged_senses": ["derive/new_counts"]}, revision=2
    ),
    Stage("spread"),
    Stage("glosses", {"1_texts": [split_texts], "6_gloss_counts": PROFILE}),
    Stage(
        "usages",
        {
            "1_tokens": ["tag/fusion/surroundings"],
            "2_ambiguous": ["tag/fusion/collocation_cues"],
            "4_counts": PROFILE,
        },
    ),
    Stage("pairs", {"1_counts": PROFILE}),
    Stage("domain"),
    Stage("spaces", {"1_term_vectors": [MATRICES, deferred("derive.spaces", "build_spaces")]}),
)
