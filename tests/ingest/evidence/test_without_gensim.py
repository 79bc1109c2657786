"""gensim has no build after Python 3.13."""

import struct
import sys

import pytest

from lexdb import NotInstalledError


def test_only_learning_and_binary_vectors_need_it(db, rows, write, monkeypatch):
    monkeypatch.setitem(sys.modules, "gensim", None)
    with pytest.raises(NotInstalledError, match=r"Learning from the text t needs gensim.*Python 3\.13"):
        db.ingest(write("t.txt", "The dogs ran."), as_="text")
    with pytest.raises(NotInstalledError, match="binary vectors"):
        db.ingest(write("v.bin", b"1 2\ndog " + struct.pack("<2f", 0, 1)))
    db.ingest(write("v.vec", "2 2\ndog 1.0 0.1\ncat 0.9 0.2\n"))
    assert rows("SELECT neighbour FROM neighbours WHERE lemma = 'dog'") == [("cat",)]


@pytest.mark.gensim
def test_a_database_keeps_the_vectors_of_its_text(db, rows, write, monkeypatch, caplog):
    db.ingest(write("t.txt", "The dogs ran."), as_="text")
    trained = rows("FROM word_vectors ORDER BY rank")
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "gensim", None)
        db.ingest(write("more.tab", "# More\teng\n02084071-n\tlemma\tdoggo\n"))
        with pytest.raises(NotInstalledError):
            db.ingest(write("t.txt", "A cat sat."), as_="text")
    assert "vectors of t are not trained again" in caplog.text
    assert rows("FROM word_vectors ORDER BY rank") == trained
    db.ingest(write("eo.tab", "# Mine\tepo\n02084071-n\tlemma\thundo\n"))
    assert rows("SELECT count(*) FROM word_vectors") == [(2,)]
    db.remove("t")
    assert rows("FROM analysed.vectors") == []
