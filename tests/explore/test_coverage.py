import io
import json

import pytest

from lexdb import LexdbError
from lexdb.explore.reports import write_coverage


class Terminal(io.BytesIO):
    def isatty(self):
        return True


def test_counts_and_lengths(tiny_db):
    (row,) = tiny_db.coverage("ita", "n")
    assert [row[name] for name in ("synsets", "with_gloss", "with_example", "with_aligned_gloss")] == [
        16,
        4,
        1,
        16,
    ]
    assert row["example_length"] == len("il cane abbaia al gatto")
    assert tiny_db.coverage(lexicon="tiny-en")["pos"] == ["n", "v", "a", "r"]


def test_a_gloss_without_a_word_is_counted_apart(odd_db):
    (row,) = odd_db.coverage()
    assert (row["synsets"], row["with_gloss"], row["gloss_only"]) == (4, 1, 1)


def test_bars_are_only_for_a_terminal(cli, tiny_db):
    piped = cli("coverage", "--db", tiny_db.path).stdout
    assert "25.0%" in piped
    assert piped.isascii()
    write_coverage(tiny_db.coverage("it", "n"), terminal := Terminal())
    assert "██░░░░░░ 25.0%" in terminal.getvalue().decode()


def test_the_to_do_list_agrees_with_the_counts(tiny_db):
    counts, gaps = tiny_db.coverage("it"), tiny_db.missing("it")
    assert gaps["lacks"].count("gloss") == sum(counts["synsets"]) - sum(counts["with_gloss"])
    assert gaps["lacks"].count("word") == len(tiny_db.sql("FROM concepts")) - sum(counts["synsets"])
    (riva,) = [row for row in gaps if row["pwn30"] == "09213565-n"]
    assert (riva["lemmas"], riva["gloss_lang"]) == ("riva, sponda", "en")
    assert riva["gloss"].startswith("the sloping land")
    assert len(tiny_db.missing("en")) == 0


def test_the_commonest_gaps_come_first(tiny_db):
    counts = tiny_db.missing("it", lacks="gloss")["count"]
    assert counts == sorted(counts, reverse=True) != sorted(counts)
    assert tiny_db.missing("it", lacks="gloss", limit=2)["count"] == counts[:2]
    with pytest.raises(LexdbError, match="example or word"):
        tiny_db.missing(lacks="colour")


def test_a_cut_list_says_so(cli, tiny_db):
    text = cli("coverage", "--missing", "--lang", "it", "--limit", 2, "--db", tiny_db.path).stdout
    assert "tiny-italian-it: synsets without a gloss (the first 2" in text
    assert "tiny-italian-it: concepts without a word (the first 2" in text


def test_corpus_coverage(cli, tiny_db, tmp_path):
    (corpus := tmp_path / "corpus.csv").write_text(
        "frase\nIl gatto e la giraffa.\nI gatti e le giraffe e il fiume.\n"
    )
    shares, missing = tiny_db.corpus_coverage(corpus, lang="it", column="frase")
    (row,) = shares
    assert [row[name] for name in ("tokens", "covered_tokens", "words", "covered_words")] == [5, 3, 4, 2]
    assert missing["word"] == ["giraffa", "giraffe"]
    arguments = ["coverage", corpus, "--lang", "it", "--column", "frase", "--db", tiny_db.path]
    assert "60.0%" in cli(*arguments).stdout
    assert json.loads(cli(*arguments, "--missing", "--format", "json").stdout) == missing.to_dicts()


def test_a_word_is_covered_only_in_its_part_of_speech(tiny_db, tmp_path):
    words = [("cat", "NOUN"), ("cat", "VERB"), ("the", "DET")]
    lines = [f"{n}\t{word}\t{word}\t{upos}" + "\t_" * 6 + "\n" for n, (word, upos) in enumerate(words, 1)]
    (corpus := tmp_path / "corpus.conllu").write_text("".join(lines) + "\n")
    shares, missing = tiny_db.corpus_coverage(corpus, lang="en")
    assert shares["token_percent"] == [50]
    assert missing.to_dicts() == [{"lang": "en", "word": "cat", "pos": "v", "count": 1}]


def test_an_empty_corpus(cli, tiny_db):
    assert "no content words" in cli("coverage", "-", "--db", tiny_db.path).stdout


def test_several_wordnets_of_a_corpus_language(omw_db, shared):
    shares, _ = omw_db.corpus_coverage(shared / "eval/italian/semeval2013-it-dev.data.xml")
    assert shares["lexicon"] == ["italwordnet-it", "multiwordnet-it", "(all)"]
    assert shares["covered_tokens"] == sorted(set(shares["covered_tokens"]))
