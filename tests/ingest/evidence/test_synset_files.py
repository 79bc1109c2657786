"""Information content, pairs of synsets and disambiguated glosses."""

from math import log

import pytest

from lexdb.errors import LexdbError

COUNTS = "wnver::test\n1740n 80 ROOT\n2084071n 10\n2121620n 0\n1835496v 6 ROOT\n1047745v 2 ROOT\n"
PAIRS = """# Ours
02084071n\t01047745v\tdog\tn\tbark\tv
01047745v\t02084071n\tbark\tv\tdog\tn
07697537n\t00021265n\tHot_dog\tn\tfood\tn
99999999n\t00021265n\tnothing\tn\tfood\tn
"""
GLOSSES = """<?xml version="1.0"?><wordnet ver="3.0"><synset ofs="01047745" pos="v"><gloss desc="wsd">
<def><wf><id sk="dog%1:05:00::"/>dog</wf><wf><id sk="purposefully_ignored%0:00:00::"/>of</wf></def>
<ex><wf><id sk="huge%3:00:01:large:00"/>huge</wf></ex></gloss></synset></wordnet>"""


def test_information_content_is_against_the_roots_of_its_part_of_speech(db, rows, write):
    db.ingest(write("ic-bnc.dat", COUNTS), write("ic-semcor.dat", COUNTS.replace("71n 10", "71n 20")))
    query = "SELECT label, ic FROM information_content JOIN concepts USING (concept) WHERE preferred"
    assert dict(rows(query)) == pytest.approx(
        {"entity": 0, "dog": log(4), "cat": None, "travel": log(8 / 6), "bark": log(4)}
    )
    db.remove("ic-semcor")
    assert dict(rows(query))["dog"] == pytest.approx(log(8))


def test_a_pair_is_kept_once_and_an_unknown_offset_is_reported(db, rows, write):
    [source] = db.ingest(write("ours.txt", PAIRS)).sources
    assert rows("FROM synset_pairs ORDER BY concept") == [
        ("ours", 46360, "dog", 26810, "bark"),
        ("ours", 77437, "hot dog", 35570, "food"),
    ]
    assert "line 5" in source.first_problems["unknown-offset"]


def test_gloss_tags(db, rows, write):
    db.ingest(write("verb.xml", GLOSSES))
    assert rows("FROM gloss_tags ORDER BY in_example") == [
        ("glosstag-verb", 26810, 46360, "dog", False),
        ("glosstag-verb", 26810, 7552, "huge", True),
    ]


@pytest.mark.parametrize("content", [COUNTS, PAIRS, GLOSSES], ids=["counts", "pairs", "glosses"])
def test_files_as_windows_saves_them(read, write, content):
    saved = f"{content}\n\n".replace("\n", "\r\n").encode("utf-16")
    assert read(write("saved/f.txt", saved)) == read(write("f.txt", content)) != {}


def test_pairs_as_a_spreadsheet_saves_them(read, write):
    saved = PAIRS.replace("\t", ";").replace("\n", ";\n")
    assert read(write("saved/f.txt", saved)) == read(write("f.txt", PAIRS))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("wnver::other\n1741n 80 ROOT\n2084072n 10\n1740n 1\n", "only 1 of its 3 offsets"),
        (COUNTS + "dog 3\n", "line 7"),
        (COUNTS.replace(" ROOT", ""), "ROOT"),
        (PAIRS + "02084071n\tbark\n", "line 6"),
        (PAIRS + "02084071n\t01047745v\tdog\n", "line 6"),
        (GLOSSES[:-30], "line 3"),
        (GLOSSES.replace('ver="3.0"', 'ver="2.1"'), "for WordNet 2.1"),
    ],
    ids=range(7),
)
def test_bad_files_are_refused(read, write, content, message):
    with pytest.raises(LexdbError, match=message):
        read(write("f.txt", content))


def test_the_published_files(read, shared):
    assert len(read(shared / "syntagnet/SYNTAGNET_1.0.txt")["syntagnet"]["synset_pairs"]) == 88_019
    tags = read(shared / "glosstag/adv.xml.gz")["glosstag-adv"]["gloss_tags"]
    assert len({tag["synset"] for tag in tags}) > 3000
