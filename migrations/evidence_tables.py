"""The stored tables of the sources that are not wordnets."""

from lexdb.migrations.tables import stored_table
from sqlalchemy import ARRAY, REAL, BigInteger, Boolean, Double, Integer, Text


def create() -> None:
    # Corpora are kept as they came, since their analysis depends on the wordnets that are loaded.
    stored_table(
        "tokens",
        doc=Text,
        sentence=Integer,
        position=Integer,
        text=Text,
        lemma=Text,
        upos=Text,
        target=Boolean,
        senses=ARRAY(Text),  # the names of the right senses
    )
    stored_table("passages", doc=Integer, position=Integer, text=Text)  # a long document has several
    stored_table(
        "settings",
        neighbours=Integer,
        vocabulary=Integer,
        sample=Text,  # to check the language by, if it was only assumed
    )
    stored_table(
        "vectors",
        rank=Integer,
        lemma=Text,
        key=Text,
        pos=Text,
        preferred=Boolean,  # of the spellings of one key and part of speech
        vector=ARRAY(REAL),
        neighbours=ARRAY(Integer),  # their ranks, nearest first
        similarities=ARRAY(REAL),
    )
    stored_table("synset_pairs", concept=BigInteger, key=Text, other_concept=BigInteger, other_key=Text)
    stored_table("gloss_tags", synset=Text, sense=Text, key=Text, in_example=Boolean)
    stored_table("information_content", concept=BigInteger, count=Double, total=Double)
