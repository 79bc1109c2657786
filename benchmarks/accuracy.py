"""How accurate fusion is with each kind of database, and what each kind of evidence is worth.

    python -m benchmarks.accuracy [english] [ablation] [languages] [pairs]

Building the databases with encoders takes some minutes, once.
"""

import subprocess
import sys
from pathlib import Path

import pyarrow.compute as pc

import lexdb
from benchmarks import databases
from benchmarks.harness import DATA, ENVIRONMENT, LEXDB, measure, omw, print_table, wordnet
from benchmarks.plot import Point, draw
from benchmarks.tagging import PEERS, saved, semcor_xml
from lexdb.evaluate.results import Result
from lexdb.wsd.fusion.kinds import KINDS, WORDNET_KINDS

ALL, DEVELOPMENT = "english/ALL", "english/semeval2007"
ROWS = [
    ("WordNet alone", wordnet, "learnt from SemCor and model-labelled text"),
    ("and SemCor, word2vec sample", databases.with_semcor, "the same"),
    ("and SyntagNet, gloss tags", databases.with_pairs, "and labelled pairs and glosses"),
    ("WordNet and `english`", databases.with_english, "trained on SemCor and model-labelled text"),
]
# Written once, before any was tried: a sentence, its ambiguous word, and the right senses.
PAIRS = [
    ("The bass swam under the dock", "bass", "07777945 07777512 02565573"),
    ("He plays bass in a jazz band", "bass", "02803349 07032292"),
    ("The plant grows best in moist soil", "plant", "00017222"),
    ("The plant employs five hundred workers", "plant", "03956922"),
    ("A bat flew out of the cave at dusk", "bat", "02139199"),
    ("She swung the bat and hit the ball", "bat", "02806379 03132076"),
    ("The crane lifted the steel beams", "crane", "03126707"),
    ("A crane waded through the marsh", "crane", "02012849"),
    ("The judge gave him a long sentence", "sentence", "01189282 15224692"),
    ("Every sentence needs a subject and a verb", "sentence", "06285090"),
    ("Click the left button of the mouse", "mouse", "03793489"),
    ("The cat caught a mouse", "mouse", "02330245"),
    ("The flowers bloom in spring", "spring", "15237044"),
    ("A steel spring in the mattress broke", "spring", "04288272"),
    ("The prisoner paced his cell", "cell", "02991302"),
    ("The virus enters the cell through its membrane", "cell", "00006484"),
    ("The pitcher threw a fastball", "pitcher", "10435988"),
    ("She poured water from the pitcher", "pitcher", "03950228"),
    ("The seal dived for fish", "seal", "02076196"),
    ("He broke the wax seal on the letter", "seal", "04160036 06855985"),
    ("The coach benched two players", "coach", "09931640"),
    ("Four horses pulled the coach", "coach", "03055670"),
    ("The star collapsed into a black hole", "star", "09444100"),
    ("The star of the film won an award", "star", "10648696"),
]


def files(name: str) -> tuple[str, str]:
    return f"{DATA}/eval/{name}.data.xml", f"{DATA}/eval/{name}.gold.key.txt"


def score(db: lexdb.Database, name: str, method: str = "fusion", **options: object) -> Result:
    return db.evaluate(*files(name), method, **options).results[0]


def with_interval(result: Result) -> str:
    return "{:.1f} ({:.1f} to {:.1f})".format(result.f1, *result.interval)


def tokens_per_second(command: list[object], slow: bool = False) -> int:
    """Of a whole process on analysed text, less its time for one sentence. `slow` takes less text."""
    corpus = Path(files(ALL)[0]) if slow else semcor_xml()
    content = corpus.read_text(encoding="utf-8")
    start = saved("start.xml", content[: content.index("</sentence>")] + "</sentence></text></corpus>")
    seconds = measure(*command, corpus, repeat=2).seconds - measure(*command, start, repeat=2).seconds
    return int(float(f"{(content.count('</wf>') + content.count('</instance>')) / seconds:.2g}"))


def tag_command(db: lexdb.Database, method: str = "fusion") -> list[object]:
    return [*LEXDB, "tag", "--db", db.path, "--method", method, "--format", "key", "--workers", 1]


def baselines() -> list[Point]:
    db, nltk = wordnet(), [sys.executable, PEERS / "nltk_lesk_analysed.py"]
    answers = saved("nltk.key", subprocess.check_output([*nltk, files(ALL)[0]], env=ENVIRONMENT, text=True))
    return [
        ("NLTK's Lesk", tokens_per_second(nltk), db.evaluate(*files(ALL), answers=[answers]).f1),
        ("first sense", tokens_per_second(tag_command(db, "first-sense")), score(db, ALL, "first-sense").f1),
    ]


def english() -> None:
    rows, confidence, points = [], [], []
    for name, database, supervision in ROWS:
        with database() as db:
            result, raw = score(db, ALL), score(db, ALL, raw=True)
            speed = tokens_per_second(tag_command(db), slow=database is databases.with_english)
            points.append((name, speed, result.f1))
            others = (
                result.where(pc.field("dataset") != "semeval2007").f1,
                result.f1_where_first_sense_is_wrong,
                raw.f1,
            )
            rows.append(
                [
                    name,
                    supervision,
                    with_interval(result),
                    *(f"{f1:.1f}" for f1 in others),
                    f"{speed:,}",
                ]
            )
        precisions = (result.ambiguous_precision, result.confident_half_precision)
        confidence.append([name, f"{result.calibration_error:.3f}", *(f"{each:.1f}" for each in precisions)])
    header = ["the database holds", "supervision", "F1 on ALL (95% interval)", "without SemEval-2007"]
    print_table([*header, "where the first sense is wrong", "from raw text", "tokens a second"], rows)
    print_table(
        [
            "the database holds",
            "calibration error",
            "precision, ambiguous words",
            "their more confident half",
        ],
        confidence,
    )
    peers = baselines()
    print_table(
        ["baseline", "F1 on ALL", "tokens a second"],
        [[name, f"{f1:.1f}", f"{speed:,}"] for name, speed, f1 in peers],
    )
    draw(points, peers)


def ablation() -> None:
    def row(db: lexdb.Database, name: str, kind: str) -> list[object]:
        scores = (score(db, data, settings={"without": kind}).f1 for data in (DEVELOPMENT, ALL))
        return [name, f"`{kind}`" if kind else "nothing", *(f"{f1:.1f}" for f1 in scores)]

    alone, full = wordnet(), databases.with_pairs()
    rows = [
        row(alone, "WordNet alone", kind)
        for kind in (
            "",
            *[kind for kind in KINDS if kind in WORDNET_KINDS],
            "usages",
            "pairs",
            "usages,pairs",
        )
    ]
    rows += [row(full, "all but an encoder", kind) for kind in ("", "usages", "pairs", "vectors")]
    print_table(["database", "left out", "F1 on SemEval-2007", "F1 on ALL"], rows)


def languages() -> None:
    sets = ["italian/semeval2013-it-dev", "italian/semeval2013-it-test", "japanese/jsemcor"]
    runs = {
        "`random`": (omw, "random", {}),
        "`first-sense`, by English counts": (omw, "first-sense", {}),
        "`fusion`, WordNet and OMW": (omw, "fusion", {}),
        "the same from raw text": (omw, "fusion", {"raw": True}),
        "the same with `without=pairs`": (omw, "fusion", {"settings": {"without": "pairs"}}),
        "the same with `without=spread`": (omw, "fusion", {"settings": {"without": "spread"}}),
        "the same with `languages=all`": (omw, "fusion", {"settings": {"languages": "all"}}),
        "and `multilingual`": (databases.with_multilingual, "fusion", {}),
        "that from raw text": (databases.with_multilingual, "fusion", {"raw": True}),
    }
    rows = [
        [name, *(with_interval(score(database(), data, method, **options)) for data in sets)]
        for name, (database, method, options) in runs.items()
    ]
    print_table(
        ["F1", "Italian, development (fitted on)", "Italian, test", "Japanese SemCor (fitted on)"], rows
    )


def pairs() -> None:
    rows = []
    for name, database, _ in (ROWS[0], ROWS[2], ROWS[3]):
        db = database()
        wrong = [
            text
            for text, word, senses in PAIRS
            if not any(
                token.text == word and (token.pwn30 or "?")[:8] in senses.split() for token in db.tag(text)
            )
        ]
        rows.append([name, f"{len(PAIRS) - len(wrong)} of {len(PAIRS)}", "; ".join(wrong)])
    print_table(["the database holds", "right", "wrong in"], rows)


if __name__ == "__main__":
    for part in sys.argv[1:] or ("english", "ablation", "languages", "pairs"):
        {"english": english, "ablation": ablation, "languages": languages, "pairs": pairs}[part]()
