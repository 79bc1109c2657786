import gzip

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexdb.errors import LexdbError
from lexdb.ingest.evidence.neighbours import nearest

GLOVE = "Dog 1.0 0.0\ndog 0.8 0.6\nhot_dog 0.0 1.0\nperché -1.0 2.5e-01\n"


def random_model(size, seed=0):
    from gensim.models import KeyedVectors

    model = KeyedVectors(8)
    model.add_vectors([f"w{row}" for row in range(size)], np.random.default_rng(seed).normal(size=(size, 8)))
    return model


@given(size=st.integers(1, 700), count=st.integers(0, 60), seed=st.integers(0, 99))
def test_nearest_is_the_start_of_a_full_sort(size, count, seed):
    vectors = np.random.default_rng(seed).integers(-2, 3, (size, 4)).astype(np.float32)  # with ties and zeros
    unit = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1)
    cosines = unit @ unit.T - 9 * np.eye(size)
    found, similarities = nearest(vectors, count)
    assert np.allclose(similarities, -np.sort(-cosines)[:, : min(count, size - 1)], atol=1e-6)
    assert np.allclose(similarities, np.take_along_axis(cosines, found, 1), atol=1e-6)
    assert all(len(set(row)) == len(row) for row in found.tolist())


@pytest.mark.parametrize("binary", [True, False])
@pytest.mark.gensim
def test_neighbours_are_gensims_over_the_same_vocabulary(db, rows, tmp_path, binary):
    model = random_model(400)
    model.save_word2vec_format(str(tmp_path / "vectors.gz"), binary=binary)
    [source] = db.ingest(tmp_path / "vectors.gz", neighbours=7, vocabulary=300).sources
    assert sum(source.skipped.values()) == 100
    assert rows("SELECT lemma, neighbour, similarity FROM neighbours ORDER BY lemma, rank") == [
        (word, neighbour, pytest.approx(cosine, abs=1e-6))
        for word in sorted(model.index_to_key[:300])
        for neighbour, cosine in model.most_similar(word, topn=7, restrict_vocab=300)
    ]


@pytest.mark.gensim
def test_fasttexts_own_format(read, tmp_path):
    from gensim.models.fasttext import FastText, save_facebook_model

    model = FastText([["dog", "cat", "dog"]], vector_size=4, min_count=1, bucket=10)
    save_facebook_model(model, str(tmp_path / "cc.bin"))
    found = {row["lemma"]: row["vector"] for row in read(tmp_path / "cc.bin")["cc"]["vectors"]}
    assert found == {word: pytest.approx(model.wv[word]) for word in ("dog", "cat")}


def test_a_key_has_the_vector_of_its_lower_case_spelling(db, rows, write):
    db.ingest(write("glove.txt", GLOVE), lang="it")
    assert rows("SELECT lang, key, pos, rank, vector[1] FROM word_vectors ORDER BY rank") == [
        ("it", "dog", None, 2, pytest.approx(0.8)),
        ("it", "hot dog", None, 3, 0),
        ("it", "perché", None, 4, -1),
    ]
    db.remove("glove")
    assert rows("FROM neighbours") == []


@pytest.mark.parametrize(
    "content",
    [
        GLOVE.encode("utf-8-sig"),
        GLOVE.encode("utf-16"),
        f"4 2\n{GLOVE}".encode("utf-16"),
        f"\n{GLOVE}\n".replace("\n", " \r\n"),
        GLOVE.replace(" ", "\t"),
        GLOVE.rstrip(),
        gzip.compress(GLOVE.encode(), mtime=0),
    ],
    ids=range(7),
)
def test_text_as_people_save_it(read, write, content):
    assert read(write("saved/v.txt", content)) == read(write("v.txt", GLOVE))


@pytest.mark.parametrize(
    "names", ["dog_NOUN run_VERB the_DET", "dog|NNS run|VBD the|DT", "dog-n run-v the-X"]
)
def test_parts_of_speech_are_split_off(read, write, names):
    path = write("v.txt", "".join(f"{name} 1.0 0.5\n" for name in names.split()))
    found = [(row["lemma"], row["pos"]) for row in read(path)["v"]["vectors"]]
    assert found == [("dog", "n"), ("run", "v"), ("the", None)]


def test_plain_words_keep_what_looks_like_a_tag(read, write):
    path = write("v.txt", "dog 1.0 0.5\nvitamin_a 1.0 0.5\n. . . 0.1 0.2\n")
    assert [row["lemma"] for row in read(path)["v"]["vectors"]] == ["dog", "vitamin_a", ". . ."]


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (GLOVE + "cat 0.5\n", {}, "line 5: expected a word and 2 numbers"),
        (GLOVE + "cat 0.5 x\n", {}, "line 5"),
        (GLOVE + "cat 0.5 0.5 0.5\n", {}, "line 5"),
        (GLOVE + "cat 0.5 nan\n", {}, "'cat' is not all numbers"),
        (f"9 2\n{GLOVE}", {}, "has 4 vectors, but its first line says 9"),
        pytest.param(b"999999999 300\ndog " + bytes(1200), {}, "too short", marks=pytest.mark.gensim),
        (b"1 999999\ndog " + bytes(1200), {}, "dimensions"),
        (GLOVE, {"neighbours": -1}, "`neighbours`"),
        (GLOVE, {"vocabulary": 0}, "`vocabulary`"),
        (GLOVE, {"langs": ("en", "it")}, "one `lang`"),
    ],
    ids=range(10),
)
def test_bad_vectors_are_refused(read, write, content, options, message):
    with pytest.raises(LexdbError, match=message):
        read(write("v.txt", content), **options)
