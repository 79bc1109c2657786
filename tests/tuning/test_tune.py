import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lexdb
from lexdb import LexdbError
from lexdb.corpus.gold import read_gold
from lexdb.tuning.examples import Examples
from lexdb.tuning.fitting import fit
from lexdb.tuning.holding_out import is_counted, without_sentences
from lexdb.tuning.labelled import LabelledText
from lexdb.wsd.fusion.evidence import Feature


@pytest.fixture
def contrary(tmp_path):
    """A corpus in which a bank is always of the kind that its sentence does not suggest."""
    texts, keys = [], []
    for number in range(400):
        cue, sense = [("river", "08420278-n"), ("money", "09213565-n")][number % 2]
        texts.append(
            f'<text id="d{number}"><sentence id="d{number}.s0"><wf lemma="{number}" pos="NUM">{number}</wf>'
            f'<wf lemma="{cue}" pos="NOUN">{cue}</wf>'
            f'<instance id="d{number}.s0.t0" lemma="bank" pos="NOUN">bank</instance></sentence></text>'
        )
        keys.append(f"d{number}.s0.t0 {sense}\n")
    data, gold = tmp_path / "contrary.data.xml", tmp_path / "contrary.gold.key.txt"
    data.write_text(f'<corpus lang="en">{"".join(texts)}</corpus>')
    gold.write_text("".join(keys))
    return data, gold


def test_tuning_learns_the_corpus_and_eval_then_refuses_it(tiny_db, contrary, cli, tmp_path):
    weights = tmp_path / "mine.json"
    assert "cross-validated (+" in cli("tune", "--db", tiny_db.path, *contrary, "-o", weights).stdout
    assert tiny_db.evaluate(*contrary).f1 < 10
    assert tiny_db.evaluate(*contrary, weights=weights, allow_seen=True).f1 > 90
    with pytest.raises(LexdbError, match="used to tune"):
        tiny_db.evaluate(*contrary, weights=weights)


def test_tuning_overwrites_only_weights(tiny_db, contrary):
    with pytest.raises(LexdbError, match="not a weights file"):
        tiny_db.tune(*contrary, output=contrary[1])


def test_too_little_text_is_refused(tiny_db, contrary):
    data, gold = contrary
    gold.write_text("d0.s0.t0 08420278-n\n")
    with pytest.raises(LexdbError, match="Too little"):
        tiny_db.tune(data, gold)


def test_an_ingested_corpus_is_evidence_and_is_held_out(tiny_db, contrary, tmp_path):
    db = lexdb.open(tmp_path / "seen.duckdb")
    db.path.write_bytes(tiny_db.path.read_bytes())
    db.ingest(*contrary)
    [*_, bank] = db.tag("the money bank", "en", explain=True)
    tagged_so = next(sense for sense in bank.senses if sense.pwn30 == "09213565-n")
    assert any(
        each.kind == "usages" and each.share > 0 and "money" in each.words for each in tagged_so.evidence
    )

    fold = LabelledText.of(db.snapshot(), "en", read_gold(*contrary)).folds(5)[0]
    with without_sentences(db.snapshot(), fold) as copy, copy.cursor() as cursor:
        left = {doc for (doc,) in cursor.execute("SELECT doc FROM tagged_words").fetchall()}
    assert len(left) == 320
    assert left.isdisjoint(fold.tokens["doc"].to_pylist())


def test_semcor_is_known_to_be_in_wordnets_counts(wordnet_db, shared):
    def counted(*files):
        snapshot = wordnet_db.snapshot()
        return is_counted(snapshot, LabelledText.of(snapshot, "en", read_gold(*files)))

    assert counted(shared / "nltk/corpora/semcor.zip", None)
    assert not counted(
        shared / "eval/english/semeval2007.data.xml", shared / "eval/english/semeval2007.gold.key.txt"
    )


@settings(max_examples=10)
@given(st.lists(st.floats(-2, 2), min_size=3, max_size=3))
def test_fitting_recovers_the_weights_that_made_the_choices(weights):
    random = np.random.default_rng(0)
    values = random.standard_normal((4000, 4, 3)).astype(np.float32)
    chosen = (values @ weights + random.gumbel(size=(4000, 4))).argmax(axis=1)
    right = (chosen[:, None] == np.arange(4)).ravel()
    group = Examples(
        frozenset({"always"}),
        [Feature(name, ()) for name in ["a", "b", "c"]],
        values.reshape(-1, 3),
        right,
        np.full(4000, 4),
    )
    found = json.loads(json.dumps(fit([group], {}, 0.1, 1))).get("always", {})
    assert [found.get(name, 0) for name in "abc"] == pytest.approx(weights, abs=0.2)
