"""Keep all that a wordnet says, so that it can be written out again.

`attributes` is a JSON object of what the source says of a row and the other columns do not give back:
WN-LMF's other attributes, and the exact spelling. A wordnet whose row in `sources` has none was read
before this migration, and ingesting it again fills them in.
"""

from alembic import op
from lexdb.migrations.tables import stored_table
from sqlalchemy import Boolean, Integer, Text

revision = "0002"
down_revision = "0001"

COLUMNS = {
    "sources": ["attributes TEXT"],
    "problems": ["id TEXT"],
    "ilis": ["confidence DOUBLE"],
    # An external synset is named but not defined. `concept` is that of another wordnet, if it has no ILI.
    "synsets": ["external BOOLEAN", "concept BIGINT", "attributes TEXT"],
    "senses": ["always BOOLEAN", "attributes TEXT"],  # an external sense has no synset
    "forms": ["synset TEXT", "line INTEGER", "attributes TEXT"],  # an external form has no form
    "counts": ["line INTEGER", "attributes TEXT"],
    "glosses": ["attributes TEXT"],
    "examples": ["attributes TEXT"],
    "relations": ["attributes TEXT"],
    "sense_relations": ["attributes TEXT"],
}


def upgrade() -> None:
    for table, columns in COLUMNS.items():
        for column in columns:
            op.execute(f"ALTER TABLE stored.{table} ADD COLUMN {column}")
    stored_table(
        "entries",
        entry=Text,
        lemma=Text,
        key=Text,
        pos=Text,
        external=Boolean,
        line=Integer,
        attributes=Text,
        lemma_attributes=Text,
    )
    # The rarer elements, such as Pronunciation, by their WN-LMF name. Each belongs to a synset, to the lemma
    # (0) or nth form of an entry, or to the lexicon. A tab file's row that is not loaded is a `row`.
    stored_table(
        "details",
        element=Text,
        synset=Text,
        entry=Text,
        form=Integer,
        text=Text,
        line=Integer,
        attributes=Text,
    )
    # An automatic map's third column was taken for a status.
    op.execute(
        "UPDATE stored.ilis SET confidence = try_cast(status AS DOUBLE), status = NULL "
        "WHERE synset IS NOT NULL AND try_cast(status AS DOUBLE) IS NOT NULL"
    )
