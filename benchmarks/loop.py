"""A script that asks about 3,000 different nouns one call at a time, in lexdb, NLTK and wn.

python -m benchmarks.loop

Each script first answers for one other noun, so that the loop leaves out what a library does only to start.
"""

import random
import sys

from benchmarks.harness import WORK, measure, print_table, wordnet
from benchmarks.lookup import english_in_wn

NOUNS = 3000
SCRIPT = """
import sys, time
{start}

def ask(word, last):
    synsets = {lookup}
    for synset in synsets:
        synset.definition()
    first = synsets[0]
    first.hypernym_paths()
    first.lowest_common_hypernyms(last or first)
    {wup}
    return first

last = ask("entity", None)
words = open(sys.argv[1]).read().split("\\n")
start = time.perf_counter()
for word in words:
    last = ask(word, last)
print(time.perf_counter() - start, file=open(sys.argv[2], "a"))
"""


def scripts() -> dict[str, str]:
    english_in_wn()
    return {
        "lexdb": SCRIPT.format(
            start=f"import lexdb; db = lexdb.open({str(wordnet().path)!r})",
            lookup="db.lookup(word, pos='n')",
            wup="db.similarity(first, last or first, 'wup')",
        ),
        "NLTK": SCRIPT.format(
            start="from nltk.corpus import wordnet",
            lookup="wordnet.synsets(word.replace(' ', '_'), 'n')",
            wup="first.wup_similarity(last or first)",
        ),
        "wn": SCRIPT.format(
            start=f"import wn, wn.similarity; wn.config.data_directory = {str(WORK / 'wn')!r}; "
            "english = wn.Wordnet('omw-en')",
            lookup="english.synsets(word, pos='n')",
            wup="wn.similarity.wup(first, last or first)",
        ),
    }


if __name__ == "__main__":
    # wn tells letter cases apart.
    query = "SELECT min(lemma) AS lemma FROM senses WHERE pos = 'n' GROUP BY key ORDER BY key"
    words, loops, results = WORK / "nouns.txt", WORK / "loops.txt", {}
    nouns = wordnet().sql(query)["lemma"]
    words.write_text("\n".join(random.Random(0).sample(nouns, NOUNS)))
    for name, script in scripts().items():
        loops.unlink(missing_ok=True)
        run = measure(sys.executable, "-c", script, words, loops, repeat=1 if name == "wn" else 3)
        results[name] = run.seconds, min(map(float, loops.read_text().split())), run.peak_mb
    our_whole, our_loop, _ = results["lexdb"]
    rows = [
        [
            name,
            f"{whole:.2f}",
            f"{whole / our_whole:.1f}",
            f"{loop:.2f}",
            f"{loop / our_loop:.1f}",
            f"{mb:.0f}",
        ]
        for name, (whole, loop, mb) in results.items()
    ]
    print_table(["library", "whole process, s", "times lexdb's", "loop, s", "times lexdb's", "peak MB"], rows)
