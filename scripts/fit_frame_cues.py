"""Rebuild src/lexdb/derive/frame_cues.csv: which cues go with which of WordNet's sentence frames.

    python -m scripts.fit_frame_cues

A weight is the log of how often a frame's senses were right beside a cue in SemCor, over how often their
counts alone predict.
"""

from pathlib import Path

from benchmarks.databases import SEMCOR
from benchmarks.harness import wordnet
from lexdb.corpus.gold import read_gold
from lexdb.store.statements import statement
from lexdb.tuning.labelled import LabelledText
from lexdb.wsd.engine import Engine
from lexdb.wsd.options import Options

TARGET = Path(__file__).parents[1] / "src/lexdb/derive/frame_cues.csv"
QUERY = """
WITH judged AS (
    SELECT
        token, key, concept,
        concept IN (SELECT concept FROM answers WHERE answers.token = a.token) AS is_right,
        (count + 0.5) / sum(count + 0.5) OVER (PARTITION BY token) AS expected
    FROM (SELECT token, word FROM {ambiguous:inline} WHERE pos = 'v') a JOIN {choices} USING (word)
),
framed AS (
    SELECT DISTINCT key, concept, unnest(frames) AS frame FROM senses
)
SELECT frame, cue, (100 * ln((count_if(is_right) + 10) / (sum(expected) + 10)))::INTEGER AS weight
FROM judged JOIN framed USING (key, concept) JOIN {verb_cues:inline} USING (token)
GROUP BY frame, cue
HAVING abs(weight) >= 10
ORDER BY ALL
"""

if __name__ == "__main__":
    snapshot = wordnet().snapshot()
    text = LabelledText.of(snapshot, "en", read_gold(SEMCOR, None))
    with snapshot.cursor() as cursor:
        candidates = Engine(snapshot, "en", Options("first-sense")).candidates(cursor, text.tokens)
        cursor.register("answers", text.answers)
        candidates.workspace.run(statement(f"COPY ({QUERY}) TO '{TARGET}'", "en"))
