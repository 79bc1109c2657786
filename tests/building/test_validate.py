import json

import pytest
import wn.lmf

import lexdb
from benchmarks.round_trip import loaded, missed_findings

# An element per line, with the codes that it should get.
FAULTS = {
    '<LexicalEntry id="e1"><Lemma writtenForm="hundo" partOfSpeech="n"/><Sense id="s1" synset="dog">': "",
    '<SenseRelation relType="antonym" target="s2"/>': "missing-reverse",
    '<SenseRelation relType="pertainym" target="cat"/></Sense>': "relation-target",
    '<Sense id="s3" synset="dog"/>': "duplicate",
    '<Sense id="s4" synset="gone"/></LexicalEntry>': "dangling-reference",
    '<LexicalEntry id="e2"><Lemma writtenForm="kato" partOfSpeech="n"/><Sense id="s2" synset="cat"/>': "",
    '<Sense id="s2" synset="animal"/>': "duplicate-id",
    '<Sense id="s5" synset="verb"/></LexicalEntry>': "sense-pos",
    '<LexicalEntry id="e3"><Lemma writtenForm="nenio" partOfSpeech="n"/></LexicalEntry>': "empty-entry",
    '<Synset id="dog" ili="i46360" partOfSpeech="n">': "",
    "<Definition>besto</Definition>": "shared-definition",
    "<Definition> </Definition>": "blank",
    '<SynsetRelation relType="hypernim" target="animal"/>': "unknown-relation",
    '<SynsetRelation relType="also" target="dog"/>': "self-link",
    '<SynsetRelation relType="also" target="gone"/>': "dangling-reference",
    '<SynsetRelation relType="hyponym" target="animal"/><Example>a</Example></Synset>': "",
    '<Synset id="cat" ili="in" partOfSpeech="n">': "missing-ili-definition",
    "<Definition>besto</Definition> ": "shared-definition",
    '<SynsetRelation relType="hypernym" target="verb"/>': "hypernym-pos missing-reverse",
    '<SynsetRelation relType="hypernym" target="verb"/> ': "duplicate",
    "<Example/></Synset>": "blank",
    '<Synset id="animal" ili="i35563" partOfSpeech="n">': "needless-ili-definition",
    "<ILIDefinition>x</ILIDefinition>": "",
    '<SynsetRelation relType="hypernym" target="dog"/></Synset>': "cycle reversed-hypernym",
    '<Synset id="verb" ili="i22000" partOfSpeech="v"/>': "shared-ili",
    '<Synset id="noun" ili="i22000" partOfSpeech="n"/>': "empty-synset ili-pos shared-ili",
    '<Synset id="odd" ili="i9999999" partOfSpeech="n"/>': "empty-synset unknown-ili",
}
HEAD = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">
<LexicalResource><Lexicon id="draft" label="Draft" language="eo" email="a@b.c" license="MIT" version="1">
"""


@pytest.fixture
def faulty(write):
    return write("faulty.xml", HEAD + "\n".join(FAULTS) + "</Lexicon></LexicalResource>")


def test_every_fault_has_its_code_and_line_whether_or_not_it_is_loaded(db, faulty):
    before = db.path.read_bytes()
    findings = db.validate(faulty).to_dicts()
    assert db.path.read_bytes() == before
    expected = [(line, code) for line, codes in enumerate(FAULTS.values(), 4) for code in codes.split()]
    assert sorted((row["line"], row["code"]) for row in findings) == expected
    errors = {"duplicate-id", "dangling-reference", "blank", "unknown-relation"}
    assert {row["code"] for row in findings if row["severity"] == "error"} == errors
    db.ingest(faulty)
    assert db.validate("draft").to_dicts() == findings


def test_all_that_wn_finds_is_found_with_no_database(faulty, tmp_path):
    findings = lexdb.open(tmp_path / "none.duckdb").validate(faulty).to_dicts()
    [lexicon] = wn.lmf.load(faulty, progress_handler=None)["lexicons"]
    found, missed = missed_findings(lexicon, findings)
    assert found > 20 and missed == []
    assert list(tmp_path.iterdir()) == [faulty]


def test_the_command_fails_on_errors_alone(cli, tiny_db, write):
    draft = write("draft.csv", "lemma,synset,hypernym\nhundo,dog.n.01,cat.n.01\n")
    said = cli("validate", draft, "--db", tiny_db.path).stdout
    assert said.startswith(f"{draft}:2: warning other-hypernym: ") and said.endswith("0 errors, 1 warning\n")
    cut = write("cut.xml", HEAD + "<Synset")
    [finding] = json.loads(cli("validate", cut, "--format", "json", "--db", tiny_db.path, fails=True).stdout)
    assert list(finding) == ["code", "severity", "id", "file", "line", "message"]
    assert (finding["code"], finding["line"]) == ("unreadable", 4)


def test_an_extension_names_its_bases_synsets_as_lexdb_prints_them(tiny_db, write, request):
    link = '<SynsetRelation relType="hypernym" target="tiny-italian-it-02084071-n"/>'
    extension = write(
        "more.xml",
        '<LexicalResource><LexiconExtension id="more" language="it">'
        '<Extends id="tiny-italian-it" version="1"/>'
        '<LexicalEntry id="e"><Lemma writtenForm="segugio" partOfSpeech="n"/><Sense id="s" synset="y"/>'
        f'</LexicalEntry><Synset id="y" ili="" partOfSpeech="n">{link}</Synset>'
        "</LexiconExtension></LexicalResource>",
    )
    assert tiny_db.validate(extension).to_dicts() == []
    connection = loaded(extension, request.config.rootpath / "tests/fixtures/tiny-it.tab")
    assert connection.execute("SELECT lexicon, target FROM relations").fetchall() == [("more", 46360)]


def test_synsets_that_sense_keys_merge_are_reported(tiny_db, write):
    senses = "".join(
        f'<LexicalEntry id="e{n}"><Lemma writtenForm="{word}" partOfSpeech="n"/>'
        f'<Sense id="s{n}" synset="y{n}" dc:identifier="{key}"/></LexicalEntry><Synset id="y{n}" ili=""/>'
        for n, (word, key) in enumerate(
            tiny_db.snapshot()
            .cursor()
            .execute(
                "SELECT lemma, sense_key FROM senses WHERE lexicon = 'tiny-en' AND concept = 46360 LIMIT 2"
            )
            .fetchall()
        )
    )
    findings = tiny_db.validate(write("next.xml", f"{HEAD}{senses}</Lexicon></LexicalResource>"))
    assert [(row["code"], row["id"]) for row in findings] == [("shared-ili", "y0"), ("shared-ili", "y1")]


def test_an_ingest_shows_what_it_left_out_or_assumed_and_only_points_to_remarks(db, write, cli):
    twins = "lemma,pos,definition\nunu,n,the same\ndu,n,the same\n"
    said = cli("ingest", write("twins.csv", twins), "--lang", "eo", "--db", db.path).stdout
    assert "shared-definition" not in said and "run: lexdb validate twins-eo" in said
    assert db.sql("SELECT code FROM problems WHERE source = 'twins-eo'")["code"] == ["shared-definition"] * 2
    draft = write("draft.csv", "lemma,hypernym\ntri,\nkvar,nowhere\n")
    said = cli("ingest", draft, "--lang", "eo", "--db", db.path).stdout
    assert "dangling-reference (1)" in said and "assumed-pos" in said
