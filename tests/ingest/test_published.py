"""Known answers from the wordnets as their makers published them."""

import gzip

import pytest

from benchmarks.ingest_parity import differences_from_wn
from lexdb import LexdbError
from lexdb.store.names import concepts_named
from lexdb.store.pwn30 import pwn30_names


def column(database, query):
    with database.snapshot().cursor() as cursor:
        return [value for (value,) in cursor.execute(query).fetchall()]


def senses(database, key, pos, lexicon="wordnet"):
    where = f"key = '{key}' AND pos = '{pos}' AND lexicon = '{lexicon}'"
    return column(database, f"SELECT pwn30 FROM senses WHERE {where} GROUP BY pwn30, rank ORDER BY rank")


@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ("SELECT count(DISTINCT pwn30) FROM synsets", [117_659]),
        ("SELECT count(DISTINCT sense_key) FROM senses", [206_941]),
        # Nine of the 377,592 pointers are stated twice.
        ("SELECT (SELECT count(*) FROM relations) + (SELECT count(*) FROM sense_relations)", [377_583]),
        ("SELECT count(*) FROM problems WHERE code = 'duplicate' AND message LIKE '%twice'", [9]),
        ("SELECT lemma || marker FROM senses WHERE key = 'galore'", ["galoreip"] * 2),
        ("SELECT lemma FROM forms WHERE form = 'axes' ORDER BY 1", ["ax", "axis"]),
        (
            "SELECT text FROM glosses WHERE pwn30 = '00249987-n'",
            ['significant progress (especially in the phrase "make strides")'],
        ),
        ("SELECT count(*) FROM examples WHERE pwn30 = '00249987-n'", [1]),
        ("SELECT contains(text, ';') FROM examples WHERE pwn30 = '00572838-n'", [True]),
        ("SELECT count(*) FROM problems WHERE code = 'cycle'", [2]),
    ],
)
def test_wordnet_30(wordnet_db, query, answer):
    assert column(wordnet_db, query) == answer


def test_the_order_of_senses(wordnet_db):
    assert [len(senses(wordnet_db, word, "a")) for word in ("able", "critical", "good")] == [4, 7, 21]
    assert senses(wordnet_db, "critical", "a")[3] == "00903894-a"
    assert senses(wordnet_db, "book", "n")[7] == "06461609-n"
    assert senses(wordnet_db, "rubicon", "n") == ["08644552-n", "05749042-n"]


def test_sense_keys_as_corpora_spell_them(wordnet_db):
    names = {
        "drive%1:04:03::": "00572489-n",
        "previous%5:00:00:preceding(a):00": "00127137-a",
        "previous%3:00:00:preceding:00": "00127137-a",
        "Mount_Saint_Helens.n.01": "09177385-n",
    }
    with wordnet_db.snapshot().cursor() as cursor:
        found = concepts_named(cursor, list(names))
    assert {name: pwn30_names()[concept - 1] for name, [concept] in found.items()} == names


@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ("SELECT count(*) FROM lexicons", [32]),
        ("SELECT count(*) FROM lexicons WHERE lang = 'it' OR label LIKE 'Multilingual Central%'", [6]),
        ("SELECT count(*) FROM senses WHERE lemma IN ('GAP!', 'PSEUDOGAP!')", [0]),
        ("SELECT count(*) FROM glosses WHERE lang = 'ro'", [58_754]),
        (
            "SELECT count(*) FROM senses WHERE lemma = 'azil' AND pwn30 = '03528100-n'",
            [1],
        ),
        ("SELECT DISTINCT lang FROM glosses WHERE lexicon LIKE 'jap%' AND text LIKE 'having the %'", ["en"]),
        ("SELECT count(*) > 14000 FROM forms WHERE lang = 'ar'", [True]),
        ("SELECT count(*) - count(DISTINCT concept) FROM senses WHERE key = 'canard noir'", [0]),
        ("SELECT count(*) > 0 FROM senses WHERE key = '可以的'", [True]),
        ("SELECT DISTINCT code FROM problems WHERE message LIKE '14869976-n%'", ["unknown-offset"]),
        (
            "SELECT DISTINCT key FROM senses WHERE lang = 'es' AND lemma IN ('año', 'ano') ORDER BY 1",
            ["ano", "año"],
        ),
    ],
)
def test_the_open_multilingual_wordnet(omw_db, query, answer):
    assert column(omw_db, query) == answer


def test_cane(omw_db):
    found = senses(omw_db, "cane", "n", "multiwordnet-it")
    assert len(found) == 5 and "02084071-n" in found


def test_the_shipped_offsets_are_those_of_the_ili(shared):
    rows = gzip.decompress((shared / "cili/ili-map-pwn30.tab.gz").read_bytes()).decode().replace("-s", "-a")
    assert rows.split()[1::2] == pwn30_names()


def test_a_tab_file_on_the_offsets_of_31_is_refused(read, write, shared):
    offsets = gzip.decompress((shared / "cili/ili-map-pwn31.tab.gz").read_bytes()).decode().split()[1::40]
    with pytest.raises(LexdbError, match="another version"):
        read(write("new.tab", "".join(f"{offset}\tita:lemma\tx\n" for offset in offsets)))


def test_open_english_wordnet_aligns_by_sense_key(store, wordnet_db, shared):
    store.path.write_bytes(wordnet_db.snapshot().path.read_bytes())
    store.load(shared / "nltk/corpora/wordnet2021.zip")
    assert store.column("SELECT ili FROM synsets WHERE synset LIKE 'open%-02104462-n'") == ["i46360"]
    assert store.column("SELECT count(*) FROM problems WHERE code = 'shared-ili'") >= [64]


def test_tab_files_as_published_load_with_every_row(store, shared):
    names = "wn-data-mon.tsv cantown.tsv tufs-vocab-de.tsv wn-kaw.tab"
    store.load(*(shared / "tables" / name for name in names.split()))
    counts = store.info("mongolian-wordnet-monwn-mn").counts
    assert (counts["glosses"], counts["examples"]) == (2969, 213)
    assert store.rows("SELECT DISTINCT code FROM problems WHERE severity = 'error'") == [("other-language",)]


def test_sense_keys_are_recovered_from_ids(read, shared):
    files = sorted((shared / "lmf/format-examples").glob("sense-key-variations*.xml"))
    keys = [row["sense_key"] for file in files for tables in read(file).values() for row in tables["senses"]]
    assert keys == ["'s_gravenhage%1:15:00::"] * 3


def test_kurdish_synsets_without_a_word_are_counted_apart(store, shared):
    store.load(shared / "lmf/wn-data-ckb.tab")
    [(synsets, apart)] = store.rows("SELECT sum(synsets), sum(gloss_only) FROM gloss_coverage")
    assert synsets == 2144 < apart


def test_the_format_examples_load_as_wn_loads_them(store, shared):
    names = [
        "mini-lmf-1.0",
        "mini-lmf-1.1",
        "mini-lmf-1.3",
        "mini-lmf-1.4",
        "sense-member-order",
        "example-1.0",
    ]
    files = [shared / f"lmf/format-examples/{name}.xml" for name in names]
    cursor = store.load(*files).cursor()
    assert [differences_from_wn(cursor, file) for file in files] == [{}] * len(files)
