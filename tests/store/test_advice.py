"""What an error suggests is true, and acts on the same database."""

import shlex
import zipfile

import pytest

import lexdb
from lexdb.languages import OMW_LANGUAGES, among, language_tag
from lexdb.store.location import for_database


def test_a_language_is_found_by_its_other_name(tmp_path):
    (tmp_path / "nb.tab").write_text("# Bokmål\tnob\n02084071-n\tlemma\thund\n", encoding="utf-8")
    db = lexdb.open(tmp_path / "nb.duckdb")
    db.ingest(tmp_path / "nb.tab")
    for lang in ("no", "nor", "no-NO"):
        assert db.lookup("hund", lang)[0].pwn30 == "02084071-n"
    assert [token.pwn30 for token in db.tag("hund", "no")] == ["02084071-n"]


def test_a_neighbouring_language_is_not_taken_for_it():
    assert [among(lang, ["nb", "hr", "id", "de"]) for lang in ("da", "nn", "bs", "ms", "gsw")] == [
        *("da", "nn", "bs", "ms", "gsw")
    ]
    assert among("no", ["nn", "nb"]) == "nb"


@pytest.mark.parametrize(
    ("lang", "advice"),
    [("fr", "Run: lexdb ingest omw-1.4 --lang fr"), ("no", "omw-1.4 --lang nb"), ("de", "omw-1.4 has none")],
)
def test_omw_is_suggested_only_for_its_languages(tiny_db, lang, advice):
    with pytest.raises(lexdb.NotLoadedError, match=advice):
        tiny_db.lookup("x", lang)


def test_the_languages_of_omw(shared):
    names = zipfile.ZipFile(shared / "nltk/corpora/omw-1.4.zip").namelist()
    assert {language_tag(name[-7:-4]) for name in names if "wn-data-" in name} == OMW_LANGUAGES


def test_a_suggested_command_names_the_same_database(cli, tiny_db, tmp_path):
    path = tmp_path / "my words.duckdb"
    for arguments in (["--db", path], [f"--db={path}"]):
        command = cli("lookup", "dog", *arguments, fails=True).stderr.partition("Run: ")[2]
        assert shlex.split(command) == ["lexdb", "ingest", "wordnet", "--db", str(path)]
    assert cli("sql", "FROM nothing", "--db", tiny_db.path, fails=True).stderr.endswith(
        f"lexdb sql --schema --db {tiny_db.path}\n"
    )
    assert "--db" not in cli("lookup", "dog", fails=True).stderr
    with pytest.raises(lexdb.NotLoadedError, match=r"ingest wordnet --db '.*my words"):
        lexdb.open(path).lookup("dog")


def test_each_command_in_a_sentence_gets_it_once(tmp_path):
    message = 'Run: lexdb ingest omw-1.4{0}, or try: lexdb sql "SELECT a, b. c"{0}. lexdb has no more.'
    named = message.format(f" --db {tmp_path}/a")
    assert for_database(message.format(""), tmp_path / "a") == for_database(named, tmp_path / "a") == named
