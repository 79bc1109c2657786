import pytest

from lexdb import InputError

CLASSIC = """<SYNSET><ID>ENG20-02001223-n</ID><POS>n</POS><SYNONYM><LITERAL>köpek<SENSE>2</SENSE></LITERAL>
<LITERAL>it<SENSE>1</SENSE></LITERAL></SYNONYM><DEF>Havlayan hayvan</DEF><USAGE>Köpek havladı.</USAGE>
<ILR>ENG20-00012748-n<TYPE>hypernym</TYPE></ILR><ILR><TYPE>near_antonym</TYPE>OWN-NA</ILR><BCS>1</BCS></SYNSET>
<SYNSET><ID>OWN-NA</ID><POS>n</POS><SYNONYM><LITERAL>köpek<SENSE>1</SENSE></LITERAL></SYNONYM>
<ILR>ENG20-02001223-n<TYPE>eng_derivative</TYPE></ILR></SYNSET>
<SYNSET><ID>OWN-NA</ID><POS>b</POS><SYNONYM><LITERAL>hemen<SENSE>1</SENSE></LITERAL></SYNONYM></SYNSET>
"""
MAP_20 = "i46361\t02001223-n\t0.2\ni46360\t02001223-n\t0.8\ni35563\t00012748-n\t1\n"


def test_it_is_aligned_by_the_likeliest_ili_whenever_the_map_comes(new_store, write):
    wordnet, ilis = write("balkanet-tr.xml", CLASSIC), write("ili-map-pwn20.tab", MAP_20)
    late = new_store("late").load(wordnet)
    assert "ingest ili-map-pwn20" in late.info("balkanet-tr").first_problems["missing-map"]
    assert late.load(ilis).content() == new_store("early").load(ilis, wordnet).content()
    assert late.rows("SELECT lemma, pos, rank, pwn30 FROM senses ORDER BY position") == [
        ("köpek", "n", 2, "02084071-n"),
        ("it", "n", 1, "02084071-n"),
        ("köpek", "n", 1, None),
        ("hemen", "r", 1, None),
    ]
    assert sorted(late.column("SELECT type FROM relations")) == ["antonym", "hypernym", "other"]
    assert late.column("SELECT target FROM relations WHERE type = 'hypernym'") == [35563]
    assert late.rows("SELECT line, code FROM problems") == [(6, "duplicate-id")]
    assert late.info("balkanet-tr").skipped == {"<BCS>": 1}


def test_the_later_dialect_on_the_offsets_of_30_needs_no_map(store, write):
    text = """<?xml version="1.0"?><WN><SYNSET><ID>eng-30-02084071-n</ID><POS>n</POS>
    <SYNONYM xml:lang="en"><LITERAL sense="1">dog</LITERAL></SYNONYM>
    <SYNONYM xml:lang="sl"><LITERAL sense="1" lnote="manual">pes</LITERAL></SYNONYM>
    <DEF xml:lang="en">it barks</DEF><ILR type="hypernym">eng-30-00015388-n</ILR></SYNSET></WN>"""
    store.load(write("net.xml", text))
    assert store.rows("SELECT lang, lemma, concept FROM senses") == [("sl", "pes", 46360)]
    assert store.rows("SELECT lang, text FROM glosses") == [("en", "it barks")]
    assert store.rows("SELECT type, target FROM relations") == [("hypernym", 35563)]


def test_a_synset_with_an_id_of_its_own_is_aligned_by_its_equivalent(read, write):
    text = """<SYNSETS><SYNSET><ID>T-1</ID><POS>n</POS><ILR>ENG30-02084071-n<TYPE>SYNONYM</TYPE></ILR>
    <SYNONYM><LITERAL>it</LITERAL><LITERAL>_EMPTY_</LITERAL></SYNONYM>
    <EXAMPLE>İt ürür.</EXAMPLE></SYNSET></SYNSETS>"""
    tables = read(write("net-tr.xml", text))["net-tr"]
    assert (tables["synsets"][0]["ili"], len(tables["senses"]), len(tables["examples"])) == (46360, 1, 1)


def test_its_language_must_be_known_and_broken_xml_has_its_line(read, write):
    with pytest.raises(InputError, match="lang="):
        read(write("mine.xml", CLASSIC))
    with pytest.raises(InputError, match="line 4: broken XML"):
        read(write("mine.xml", CLASSIC.replace("OWN-NA</ID>", "OWN-NA</DI>")), langs=("tr",))
