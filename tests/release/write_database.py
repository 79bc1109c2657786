"""Run by the release: write a database with every kind of source into a folder, and weights for it."""

import sys
from pathlib import Path

import duckdb

import lexdb

FIXTURES = Path(__file__).parents[1] / "fixtures"
SENTENCE = """<text id="d{0}"><sentence id="d{0}.s0"><wf lemma="{0}" pos="NUM">{0}</wf>
<wf lemma="{1}" pos="NOUN">{1}</wf><instance id="t{0}" lemma="bank" pos="NOUN">bank</instance>
</sentence></text>"""
BANKS = [("river", "09213565-n"), ("money", "08420278-n")] * 100
FILES = {
    "extension.xml": """<LexicalResource>
<LexiconExtension id="more" label="More" language="en" version="1"><Extends ref="tiny-en" version="1"/>
<LexicalEntry id="more-e"><Lemma writtenForm="doggo" partOfSpeech="n"/><Form writtenForm="doggoes"/>
<Sense id="more-s" synset="more-y"/><Sense id="more-lost" synset="more-nowhere"/></LexicalEntry>
<ExternalSynset id="tiny-en-02084071-n"/>
<Synset id="more-y" partOfSpeech="n" ili=""><Definition>a dog on the internet</Definition>
<SynsetRelation relType="hypernym" target="tiny-en-02084071-n"/></Synset>
</LexiconExtension></LexicalResource>""",
    "ili-map.tab": "i46360\t02086723-n\ni46593\t02124272-n\n",
    "ic-ours.dat": "wnver::test\n1740n 80 ROOT\n2084071n 10\n2121620n 5\n1835496v 6 ROOT\n",
    "pairs.txt": "09213565n\t09411430n\tbank\tn\triver\tn\n",
    "verb.xml": """<?xml version="1.0"?><wordnet ver="3.0"><synset ofs="01047745" pos="v"><gloss desc="wsd">
<def><wf><id sk="dog%1:05:00::"/>dog</wf></def></gloss></synset></wordnet>""",
    "ours.vec": "4 2\nbank 0.7 0.7\nriver 0.9 0.1\nmoney 0.1 0.9\nwater 0.8 0.2\n",
    "br-a01.xml": '<contextfile><context><p><s><wf pos="NN" lemma="dog" wnsn="1" lexsn="1:05:00::">dog</wf>'
    "<punc>.</punc></s></p></context></contextfile>",
    "banks.data.xml": '<corpus lang="en">{}</corpus>'.format(
        "".join(SENTENCE.format(number, cue) for number, (cue, _) in enumerate(BANKS))
    ),
    "banks.gold.key.txt": "".join(f"t{number} {sense}\n" for number, (_, sense) in enumerate(BANKS)),
    "notes.txt": "The dog barked at the bank of the river. She keeps her money in a bank.\n" * 3,
}
MINE = """
CREATE TABLE mine (id INT PRIMARY KEY, parent INT REFERENCES mine, concept BIGINT);
INSERT INTO mine VALUES (1, NULL, 46360);
INSERT INTO mine VALUES (2, 1, 46593);
CREATE VIEW my_words AS SELECT id, label FROM mine JOIN concepts USING (concept);
CREATE SCHEMA lab;
CREATE TABLE lab.notes AS SELECT 'kept' AS note;
"""

if __name__ == "__main__":
    folder = Path(sys.argv[1])
    for name, content in FILES.items():
        (folder / name).write_text(content)
    with lexdb.open(folder / "released.duckdb") as db:
        sources = [folder / name for name in FILES if name != "notes.txt"]
        db.ingest(FIXTURES / "tiny-en.xml", FIXTURES / "tiny-it.tab")
        db.tune(folder / "banks.data.xml", folder / "banks.gold.key.txt", folder / "weights.json")
        db.ingest(*sources, lang="en")
        db.ingest(folder / "notes.txt", as_="text", lang="en", encoder="Xenova/all-MiniLM-L6-v2")
    with duckdb.connect(db.path) as connection:
        connection.execute(MINE)
