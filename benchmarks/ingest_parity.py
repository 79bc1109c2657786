"""Check what lexdb loads from every published wordnet against NLTK, wn and a plain count of the file."""

import re
import sys
import tempfile
import unicodedata
import zipfile
from collections import Counter
from pathlib import Path

import lexdb
from benchmarks.harness import CORPORA, DATA, omw, print_table, wordnet
from lexdb.files import open_bytes

LMF = ["omw-en.xml.xz", "omw-it.xml.xz", "kurdnet.xml", "SLI_Galnet_LMF_3.0.29.tar.gz", "own-pt.lmf.gz"]
MARKS = {"heb": r"^!", "slv": r"^!\??", "ron": r"(^a)?[\[|].{1,4}?[]|]", "dan": r"(?<= )'+"}
MARKS |= dict.fromkeys(("cmn", "jpn"), r"(?<=[^ -~])\+(?=[^ -~])")
OURS = {
    "senses": "SELECT lemma, pos, synset FROM senses WHERE lexicon = $1",
    "definitions": "SELECT synset, text FROM glosses WHERE lexicon = $1",
    "relations": "SELECT source, type, target FROM relations WHERE lexicon = $1",
    "sense relations": "SELECT source, type, target FROM sense_relations WHERE lexicon = $1",
}


def differences_from_wn(cursor, path: Path) -> dict[str, set]:
    """The rows that only one of lexdb and `wn.lmf.load` has, by kind."""
    import wn.lmf

    concepts = dict(cursor.execute("SELECT synset, concept FROM synsets").fetchall())
    concepts |= cursor.execute("SELECT sense, concept FROM senses").fetchall()
    found = {}
    for lexicon in wn.lmf.load(path, progress_handler=None)["lexicons"]:
        theirs = {kind: set() for kind in OURS}
        for entry in lexicon.get("entries", []):
            for sense in entry.get("senses", []):
                if not sense.get("external") and "writtenForm" in (lemma := entry.get("lemma") or {}):
                    word = unicodedata.normalize("NFC", lemma["writtenForm"])
                    theirs["senses"].add((word, lemma["partOfSpeech"].replace("s", "a"), sense["synset"]))
                elif not sense.get("external"):  # its word is in the base, which `load` does not read
                    query = "SELECT lemma, pos FROM senses WHERE sense = ?"
                    theirs["senses"].add((*cursor.execute(query, [sense["id"]]).fetchone(), sense["synset"]))
                theirs["sense relations"] |= _relations(sense, concepts)
        for synset in lexicon.get("synsets", []):
            texts = (definition["text"].strip() for definition in synset.get("definitions", []))
            theirs["definitions"] |= {(synset["id"], text) for text in texts if text}
            theirs["relations"] |= _relations(synset, concepts)
        for kind, query in OURS.items():
            if odd := theirs[kind] ^ set(cursor.execute(query, [lexicon["id"]]).fetchall()):
                found[f"{lexicon['id']} {kind}"] = odd
    return found


def _relations(owner: dict, concepts: dict[str, int]) -> set[tuple]:
    links = owner.get("relations", [])
    return {(concepts.get(owner["id"]), link["relType"], concepts.get(link["target"])) for link in links}


def differences_from_nltk(cursor, lexicon: str) -> tuple[int, list[tuple[str, str]]]:
    """How many words there are, and those whose senses or their order differ."""
    import nltk

    nltk.data.path.insert(0, str(DATA / "nltk"))
    from nltk.corpus import wordnet as peer

    query = """SELECT key, pos, list(pwn30[:8]::INT ORDER BY rank)
    FROM (SELECT DISTINCT key, pos, pwn30, rank FROM senses WHERE lexicon = ?) GROUP BY ALL"""
    ours = {
        (key.replace(" ", "_"), pos): offsets
        for key, pos, offsets in cursor.execute(query, [lexicon]).fetchall()
    }
    theirs = {
        (word, pos): list(dict.fromkeys(lemma.synset().offset() for lemma in peer.lemmas(word, pos)))
        for pos in "nvar"
        for word in peer.all_lemma_names(pos)
    }
    return len(theirs), [word for word in ours | theirs if ours.get(word) != theirs.get(word)]


def tab_counts(text: str) -> Counter:
    """Distinct rows of a tab file on WordNet 3.0's offsets, counted without lexdb's reader."""
    with open_bytes(DATA / "cili/ili-map-pwn30.tab.gz") as stream:
        known = set(stream.read().decode().replace("-s", "-a").split())
    rows = set()
    for offset, kind, *_, value in (
        line.split("\t") for line in text.split("\n")[1:] if line.count("\t") > 1
    ):
        value = " ".join(unicodedata.normalize("NFC", value).split())
        if kind.endswith("lemma"):
            value = re.sub(MARKS.get(kind.partition(":")[0], "^$"), "", value.replace("_", " "))
            kind, value = "lemma", " ".join(value.split())
        if offset.replace("-s", "-a") in known and value and not value.endswith("GAP!"):
            rows.add((offset.replace("-s", "-a"), kind, value))
    names = {"lemma": "senses", "def": "glosses", "exe": "examples"}
    return Counter(names[kind] for _, full, _ in rows if (kind := full.rpartition(":")[2]) in names)


def xml_counts(path: Path) -> Counter:
    """The elements of a WN-LMF file, counted by their tags."""
    with open_bytes(path) as stream:
        tags = Counter(re.findall(rb"<(\w+)[\s>]", stream.read()))
    names = {"synsets": b"Synset", "senses": b"Sense", "glosses": b"Definition", "examples": b"Example"}
    names |= {"relations": b"SynsetRelation", "sense_relations": b"SenseRelation"}
    return Counter({name: tags[tag] for name, tag in names.items() if tags[tag]})


def main() -> None:
    import wn
    from wn.project import iterpackages

    rows = []
    with wordnet().snapshot().cursor() as cursor:
        words, odd = differences_from_nltk(cursor, "wordnet")
    rows.append(
        ["WordNet 3.0", f"senses and order of {words:,} words, against NLTK", len(odd), odd[:3] or ""]
    )
    with zipfile.ZipFile(CORPORA / "omw-1.4.zip") as archive:
        sources = [source for source in omw().sources() if "omw-1.4.zip/" in source.origin]
        wrong = []
        for source in sources:
            counted = tab_counts(archive.read(source.origin.partition(".zip/")[2]).decode())
            wrong += [
                (source.source, name, n, source.counts[name])
                for name, n in counted.items()
                if source.counts[name] != n
            ]
    rows.append(["OMW 1.4", f"counts of {len(sources)} tab files", len(wrong), wrong or ""])
    for name in LMF:
        with tempfile.TemporaryDirectory() as folder, lexdb.open(Path(folder) / "db") as database:
            [source] = database.ingest(DATA / "lmf" / name).sources
            counted = xml_counts(DATA / "lmf" / name)
            left_out = sum(count - source.counts.get(kind, 0) for kind, count in counted.items())
            reported = sum(
                source.problems.get(code, 0) for code in ("duplicate", "blank", "dangling-reference")
            )
            rows.append(
                [
                    name,
                    f"counts of {counted.total():,} elements",
                    left_out - reported,
                    f"{reported} reported as problems",
                ]
            )
            try:
                odd = {}
                for package in iterpackages(DATA / "lmf" / name):
                    odd |= differences_from_wn(database.snapshot().cursor(), package.resource_file())
                examples = {kind: min(found, key=str) for kind, found in odd.items()}
                rows.append(
                    [
                        name,
                        "words, senses, definitions, relations, against wn",
                        sum(map(len, odd.values())),
                        examples or "",
                    ]
                )
            except wn.Error as error:
                rows.append([name, "against wn", 0, f"wn refuses it: {str(error).partition(':')[0]}"])
    print_table(["source", "check", "differences", "notes"], rows)
    sys.exit(any(differences for _, _, differences, _ in rows))


if __name__ == "__main__":
    main()
