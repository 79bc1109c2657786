"""Every kind of evidence that fusion weighs. This is the only place that declares one."""

from lexdb.wsd.fusion.context import Cosines, Overlap
from lexdb.wsd.fusion.encoded import Encoder
from lexdb.wsd.fusion.evidence import Evidence, Sql
from lexdb.wsd.fusion.shipped import ShippedPairs

# `Sql(kind, file, features)` reads those columns of db/evidence/<file>.sql. It is used wherever the
# database has the derived tables that the file names.
EVIDENCE: tuple[Evidence, ...] = (
    Sql("prior", "prior", ["count", "concept_count", "member", "synonyms", "degree"], of_word=True),
    Sql("prior", "cognates", ["likeness", "english_rank"], of_word=True, only_beside_english=True),
    Sql("letter case", "letter_case", ["differs", "agrees"]),
    Sql("examples", "example_cues", ["neighbours"]),
    Sql("frames", "frames", ["fit"]),
    Sql("spread", "spread", ["languages"], of_word=True),
    Sql("spread", "shared_translations", ["shared"], of_word=True, only_beside_english=True),
    Sql("usages", "collocations", ["cues", "root_of_cues"]),
    Sql("usages", "shipped_sense_counts", ["count"], of_word=True, shipped=True),
    Sql("usages", "shipped_collocations", ["cues"], shipped=True),
    Sql("pairs", "shipped_concept_counts", ["concept_count"], of_word=True, shipped=True),
    ShippedPairs(),
    Overlap(),
    Cosines("topics"),
    Cosines("vectors"),
    Encoder(),
)

# Whether any of a token's senses fits it: the columns of db/evidence/fit.sql.
FIT_FEATURES = (
    *("bias", "uses", "senses", "multiword", "untagged", "stray_capital", "common_word_as_name"),
    *("known_name", "familiar_name", "unseen_name", "name_as_common_word", "name_as_familiar_word"),
)
# And the highest value that one of its senses has of some feature.
FIT_BY_BEST = {"encoder nearest": "encoder glosses word"}

FEATURES = [feature for evidence in EVIDENCE for feature in evidence.features]
KINDS = list(dict.fromkeys([*(kind for feature in FEATURES for kind in feature.kinds), "domain"]))
SHIPPED_KINDS = {"shipped usages", "shipped pairs"}
# Every wordnet gives these. The weights have adjustments, "with KIND", for each of the others.
WORDNET_KINDS = {"prior", "letter case", "examples", "frames", "glosses", "topics"}
