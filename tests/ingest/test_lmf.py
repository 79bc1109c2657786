import re

import pytest

from lexdb import LexdbError
from lexdb.ingest.lmf import document, halves
from lexdb.ingest.source import File, Request


def entry(word, synset, inner="", attributes=""):
    return (
        f'<LexicalEntry id="e-{word}-{synset}"><Lemma writtenForm="{word}" partOfSpeech="n"/>'
        f'<Sense id="{word}-{synset}" synset="{synset}" {attributes}>{inner}</Sense></LexicalEntry>'
    )


def synset(id, *hypernyms, ili=""):
    relations = "".join(f'<SynsetRelation relType="hypernym" target="{target}"/>' for target in hypernyms)
    return f'<Synset id="{id}" ili="{ili}" partOfSpeech="n">{relations}</Synset>'


def test_every_part_of_a_lexicon_reaches_the_views(store, tiny_en):
    store.load(tiny_en)
    assert store.rows(
        "SELECT pwn30, rank, count, sense_key FROM senses WHERE key = 'bank' AND pos = 'n'"
    ) == [
        ("09213565-n", 1, 25, "bank%1:17:01::"),
        ("08420278-n", 2, 20, "bank%1:14:00::"),
    ]
    assert store.column("SELECT lemma FROM senses WHERE concept = 7530 ORDER BY member") == ["large", "big"]
    assert store.rows("SELECT pos, frames FROM senses WHERE key IN ('huge', 'see') ORDER BY key") == [
        ("a", []),
        ("v", ["Somebody ----s something"]),
    ]
    assert store.column("SELECT lemma FROM forms WHERE form = 'geese'") == ["goose"]
    assert store.column("SELECT target_lemma FROM sense_relations WHERE source_key = 'good'") == ["bad"]
    assert store.rows("SELECT label, supersense, ili FROM concepts WHERE pwn30 = '02084071-n'") == [
        ("dog", "noun.animal", "i46360")
    ]
    above = "SELECT label FROM ancestors a JOIN concepts c ON c.concept = ancestor WHERE a.concept = 85794"
    assert store.column(f"{above} ORDER BY depth") == ["Mississippi", "river", "object", "entity"]
    assert store.rows("FROM problems WHERE severity = 'error'") == []


def test_senses_follow_n_then_counts_then_the_file(store, lmf):
    body = [
        entry("n", "a", attributes='n="2"') + entry("N", "b", attributes='n="1"'),
        entry("counted", "a") + entry("counted", "b", "<Count>2</Count>"),
        entry("plain", "b") + entry("plain", "a"),
        synset("a") + synset("b"),
    ]
    store.load(lmf("\n".join(body)))
    assert store.rows("SELECT key, synset, ordered FROM senses WHERE rank = 1 ORDER BY key") == [
        ("counted", "b", True),
        ("n", "b", True),
        ("plain", "b", False),
    ]


def test_synsets_without_an_ili_are_never_joined(store, lmf):
    body = synset("a", ili="in") + synset("b", ili="in") + synset("c") + synset("d", ili="nil")
    store.load(lmf(body), lmf(body, id="other"))
    concepts = store.column("SELECT concept FROM concepts WHERE ili IS NULL")
    assert len(set(concepts)) == 8
    assert all(2**32 < concept < 2**53 for concept in concepts)


def test_faults_are_reported_with_their_lines_and_the_rest_loads(store, lmf):
    body = [
        entry("lost", "nowhere"),
        entry("word", "a", "<Count>many</Count>"),
        synset("a", "b", ili="i5"),
        synset("b", "a", ili="i6"),
        synset("c", "gone"),
        synset("c"),
        synset("d", "d"),
    ]
    store.load(lmf("\n".join(body)))
    assert store.rows(
        "SELECT line, code FROM problems WHERE severity = 'error' OR code = 'cycle' ORDER BY 1"
    ) == [
        (2, "dangling-reference"),
        (3, "bad-value"),
        (4, "cycle"),
        (5, "cycle"),
        (6, "dangling-reference"),
        (7, "duplicate-id"),
        (8, "cycle"),
    ]
    assert store.rows("SELECT ancestor, depth FROM ancestors WHERE concept = 5 ORDER BY 2") == [
        (5, 0),
        (6, 1),
    ]


def test_an_extension_waits_for_its_base_in_either_order(new_store, lmf, tiny_en):
    extension = lmf(
        """<ExternalLexicalEntry id="tiny-en-cat-n"><Form writtenForm="catz"/><Sense id="x-cat" synset="x-1">
        <SenseRelation relType="antonym" target="tiny-en-dog-02084071-n"/></Sense></ExternalLexicalEntry>"""
        + entry("pooch", "tiny-en-02084071-n")
        + synset("x-1", "tiny-en-00007846-n"),
        extends="tiny-en",
    )
    late = new_store("late").load(extension)
    assert "tiny-en" in late.info("t").first_problems["missing-base"]
    assert late.load(tiny_en).content() == new_store("early").load(tiny_en, extension).content()
    assert late.rows("FROM problems") == []
    assert late.rows("SELECT lemma, pwn30 FROM senses WHERE lexicon = 't'") == [
        ("cat", None),
        ("pooch", "02084071-n"),
    ]
    assert late.rows("SELECT form, lemma FROM forms WHERE lexicon = 't'") == [("catz", "cat")]
    assert late.column("SELECT target_lemma FROM sense_relations WHERE lexicon = 't'") == ["dog"]


def test_lexicons_of_one_file_share_ids_and_lang_picks_among_them(new_store, write):
    english = f'<Lexicon id="en" language="en">{synset("s", ili="i46360")}</Lexicon>'
    swedish = f'<Lexicon id="sv" language="swe">{entry("hund", "s")}</Lexicon>'
    path = write("two.xml", f"<LexicalResource>{english}{swedish}</LexicalResource>")
    assert new_store("all").load(path).rows("SELECT lang, concept FROM senses") == [("sv", 46360)]
    picked = new_store("picked").load(path, langs=("en",))
    assert (picked.column("SELECT lexicon FROM lexicons"), picked.loader.passed_over) == (["en"], ["sv"])


def test_what_is_not_modelled_is_counted(store, lmf):
    body = """<LexicalEntry id="e" note="x">
    <Lemma writtenForm="a" partOfSpeech="n"><Stem>t</Stem></Lemma>
    </LexicalEntry><Synset id="s" ili=""><Definition>very <b>bold</b>
        text</Definition></Synset>"""
    assert store.load(lmf(body)).info("t").skipped == {"<Stem>": 1, "<b> marks in text": 1}
    assert store.rows("SELECT line, code FROM problems WHERE severity = 'error'") == [(3, "unknown-element")]
    assert store.column("SELECT text FROM glosses") == ["very bold text"]


@pytest.mark.parametrize(
    "variant",
    [
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("UTF-8", "ISO-8859-1").encode("latin-1"),
        lambda text: "\n\n" + text.replace("\n", "\r\n"),
        lambda text: text.replace(" SYSTEM", "\nSYSTEM"),
        lambda text: text.replace("\n", ""),
    ],
)
def test_a_file_as_people_save_it_reads_as_the_clean_one(read, write, tiny_en, variant):
    text = tiny_en.read_text("utf-8").replace("sausage", "würstel")
    assert read(write("variant.txt", variant(text))) == read(write("clean.xml", text))


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda text: text[: len(text) // 2], r"line \d+: broken XML"),
        (lambda text: text.replace('"dog"', '"d&ouml;g"'), "undefined entity"),
        (
            lambda text: text.replace('.dtd">', '.dtd" [<!ENTITY a "aaaa">]>'),
            "line 2: it declares the XML entity a",
        ),
        (
            lambda text: text.replace('writtenForm="dog"', ""),
            r"line \d+: <Lemma> lacks the attribute writtenForm",
        ),
        (
            lambda text: text.replace('language="en"', 'language="no way"'),
            "line 5: 'no way' is not a language",
        ),
        (lambda text: text.replace('"dog"', f'"{"x" * 9_000_000}"'), "over 8,000,000 characters"),
        (lambda text: "<LexicalResource/>", "no <Lexicon>"),
    ],
)
def test_a_broken_file_is_refused_with_its_cause(read, write, tiny_en, edit, message):
    with pytest.raises(LexdbError, match=message):
        read(write("broken.xml", edit(tiny_en.read_text("utf-8"))))


def test_long_text_is_no_long_tag(read, lmf):
    text = "word " * 2_000_000
    tables = read(lmf(f'<Synset id="s" ili=""><Definition>{text}</Definition></Synset>'))["t"]
    assert tables["glosses"][0]["text"] == text.strip()


def test_a_hierarchy_past_the_limits_is_refused(store, lmf):
    chain = "".join(synset(f"s{n}", f"s{n + 1}") for n in range(250))
    with pytest.raises(LexdbError, match="200 levels"):
        store.load(lmf(chain))
    star = "".join(synset(f"s{n}", "hub") for n in range(4000)) + synset(
        "hub", *(f"s{n}" for n in range(4000))
    )
    with pytest.raises(LexdbError, match="hyponym is marked as a hypernym"):
        store.load(lmf(star))


def test_an_unusually_deep_hierarchy_has_every_ancestor_once(store, lmf):
    chain = [synset("s0"), *(synset(f"s{n}", f"s{n - 1}") for n in range(1, 30))]
    store.load(lmf("".join([*chain, *(synset(f"leaf{n}", "s29") for n in range(1000))])))
    assert store.rows("SELECT count(*), max(depth) FROM ancestors WHERE depth > 0") == [(435 + 30_000, 30)]


def test_a_large_file_is_read_in_two_halves_with_the_same_rows_lines_and_errors(write, tiny_en, monkeypatch):
    def rows(file):
        tables = {}
        for source in document.read([file], Request()):
            for table, batch in source.batches:
                tables.setdefault(table, []).extend(batch.to_pylist())
        return tables

    text = tiny_en.read_text("utf-8")
    file, broken = (
        File(write(name, content), name)
        for name, content in [("a", text), ("b", text.replace("mice", "&mice"))]
    )
    whole = rows(file)
    with pytest.raises(LexdbError) as error:
        rows(broken)
    monkeypatch.setattr(halves, "MIN_BYTES", 0)
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    assert halves.find_cut(file) and rows(file) == whole and whole["frames"]
    with pytest.raises(LexdbError, match=re.escape(str(error.value))):
        rows(broken)
    commented = text.replace("<Synset ", "<!-- <Synset /> --><Synset ", 1)
    assert halves.find_cut(File(write("c", commented), "c")) is None
    assert halves.find_cut(File(tiny_en.with_name("whole.xml"), "two lexicons")) is None


def test_the_second_half_is_read_by_another_process(tiny_en, monkeypatch):
    monkeypatch.setattr(document, "_Resource", None)  # so that this process cannot step in
    file, cut = File(tiny_en, "a"), tiny_en.read_bytes().index(b"<Synset ")
    with halves.elsewhere(document._read_second_half, file, None, cut) as result:
        assert "synsets" in dict(result()[0])
