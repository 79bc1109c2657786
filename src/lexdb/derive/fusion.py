"""The stages that candidates and fusion read."""

from importlib.resources import files

from lexdb.derive.stage import Stage
from lexdb.store.sql import Connection


def _read_frame_cues(connection: Connection, lang: str) -> None:
    path = str(files("lexdb.derive") / "frame_cues.csv")
    connection.execute(
        "CREATE TEMP TABLE frame_cues AS FROM read_csv(?, types = ['VARCHAR', 'VARCHAR', 'INTEGER'])", [path]
    )


def _split_texts(connection: Connection, lang: str) -> None:
    from lexdb.text.terms import terms

    texts = connection.sql("SELECT text FROM texts ORDER BY row").to_arrow_table()["text"]
    connection.register("text_words", terms(connection, lang, texts.combine_chunks()))


def _build_spaces(connection: Connection, lang: str) -> None:
    from lexdb.derive.spaces import build_spaces

    build_spaces(connection, lang)


STAGES = (
    Stage("words", {"1_frame_sets": [_read_frame_cues]}),
    Stage("glosses", {"1_texts": [_split_texts], "6_gloss_counts": ["derive/profile"]}),
    Stage("spaces", {"1_matrices": [_build_spaces]}),
)
