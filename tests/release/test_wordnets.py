"""A wordnet that the release stored exports what it has, and gains the rest when it is ingested again."""

import shutil
from pathlib import Path

import wn.lmf

import lexdb

FIXTURES = Path(__file__).parents[1] / "fixtures"
INGEST = "import lexdb, sys; lexdb.open(sys.argv[1]).ingest(*sys.argv[2:])"


def test_an_older_database_says_what_to_ingest_again(release, tmp_path):
    source = shutil.copy(FIXTURES / "whole.xml", tmp_path)
    (tmp_path / "ro.tab").write_text("# Net\tron\n00628491-v\tlemma\t[se] gândi\n", "utf-8")
    (tmp_path / "map.tab").write_text("i46360\t02001223-n\t0.8\n")
    sources = FIXTURES / "tiny-en.xml", source, tmp_path / "ro.tab", tmp_path / "map.tab"
    release("-c", INGEST, tmp_path / "db", *sources)
    db, out, warnings = lexdb.open(tmp_path / "db"), tmp_path / "out.xml", []
    assert db.sql("SELECT lemma FROM senses WHERE key = 'gândi'")["lemma"] == ["gândi"]
    assert db.sql("SELECT status, confidence FROM ilis").to_dicts() == [{"status": None, "confidence": 0.8}]

    for lexicon in ("net-ro", "more", "whole"):
        db.export(lexicon, tmp_path / f"old-{lexicon}.xml", warn=warnings.append)
        assert "error" not in db.validate(tmp_path / f"old-{lexicon}.xml")["severity"]
    assert '"[se] gândi"' in (tmp_path / "old-net-ro.xml").read_text("utf-8")
    assert f"ingest {source} again" in " ".join(warnings)

    assert db.ingest(source).statuses == {"whole": "replaced", "more": "replaced"}
    assert db.ingest(source).statuses == {"whole": "unchanged", "more": "unchanged"}
    assert len(db.sql("FROM pronunciations")) == 3
    db.export("whole", out, warn=(warnings := []).append)
    exported, original = (wn.lmf.load(path, progress_handler=None)["lexicons"][0] for path in (out, source))
    assert (exported, warnings) == (original, [])
