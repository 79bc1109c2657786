"""The stored tables: what each source said, in the order in which it said it."""

from alembic import op
from lexdb.migrations import evidence_tables
from lexdb.migrations.tables import stored_table
from sqlalchemy import BigInteger, Integer, LargeBinary, Text

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.execute("CREATE SCHEMA stored")
    stored_table(
        "sources",
        kind=Text,
        format=Text,
        lang=Text,
        version=Text,
        label=Text,
        license=Text,
        url=Text,
        citation=Text,
        extends=Text,  # the base of a lexicon extension
        origin=Text,
        checksum=Text,
    )
    stored_table("problems", code=Text, file=Text, line=Integer, message=Text)
    stored_table("skipped", what=Text, count=BigInteger)  # what lexdb does not model
    stored_table("encoder_files", name=Text, content=LargeBinary)
    stored_table("ilis", ili=Integer, synset=Text, definition=Text, status=Text)
    _create_wordnet_tables()
    evidence_tables.create()


def _create_wordnet_tables() -> None:
    # Rows name synsets, senses and entries by the source's own ids, which may be those of its base.
    # Where an extension adds to an entry of its base, `lemma`, `key` and `pos` are null.
    stored_table("synsets", synset=Text, pos=Text, ili=Integer, supersense=Text, members=Text, line=Integer)
    stored_table(
        "senses",
        sense=Text,
        entry=Text,
        lemma=Text,
        key=Text,
        pos=Text,
        synset=Text,
        n=Integer,  # the place among the word's senses, where the source states it
        sense_key=Text,
        marker=Text,
        line=Integer,
    )
    stored_table("forms", form=Text, form_key=Text, entry=Text, lemma=Text, key=Text, pos=Text)
    stored_table("counts", sense=Text, count=BigInteger)
    stored_table("frames", sense=Text, text=Text)
    stored_table("glosses", synset=Text, lang=Text, text=Text, line=Integer)
    stored_table("examples", synset=Text, sense=Text, lang=Text, text=Text, line=Integer)
    stored_table("relations", synset=Text, type=Text, target=Text, line=Integer)
    stored_table("sense_relations", sense=Text, type=Text, target=Text, line=Integer)
