"""Word F1: how often raw text's words get a sense of the lemma and part of speech that a treebank gives.

    python -m benchmarks.word_f1 [--multilingual] [PART OF A FILE'S NAME ...]

docs/analysis.md defines it.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from statistics import mean
from typing import NamedTuple

from benchmarks.databases import with_multilingual
from benchmarks.harness import DATA, omw, print_table
from benchmarks.treebanks import Sentence, Word, read_treebank
from lexdb.text.keys import word_key
from lexdb.text.spelling import spelling_of

POS = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
LEFT_OUT = {"PROPN", "NUM", "PUNCT", "SYM", "X"}
OTHER_LEMMAS = {"id", "zh", "ar"}  # these treebanks spell lemmas otherwise than the wordnets
SURE = 0.9
HEADLINE = "es_gsd fr_gsd it_markit pt_bosque ro_rrt fi_tdt nl_alpino sl_ssj ja_gsd id_gsd zh_gsdsimp"


class Answer(NamedTuple):
    start: int
    end: int
    lemma: str
    pos: str
    confidence: float


def _plain(lemma: str, lang: str) -> str:
    """The Hebrew wordnet has vowel points, and the treebank has none."""
    return spelling_of(lang).usual(word_key(lemma)) if lang == "he" else word_key(lemma)


def judge(
    sentence: Sentence, answers: list[Answer], lang: str, known: set[tuple[str, str]]
) -> Iterator[tuple[str, Word, Answer | None]]:
    """Each word that counts, as right, wrong (it got a sense that it should not) or missed."""
    for word in sentence.words:
        if word.fused or word.upos in LEFT_OUT or word.relation == "cop":
            continue
        answer = next((each for each in answers if each.start < word.end and word.start < each.end), None)
        if answer and (answer.start < word.start or answer.end > word.end or " " in answer.lemma):
            continue  # part of a multiword
        lemma, pos = word_key(word.lemma or sentence.text[word.start : word.end]), POS.get(word.upos)
        if answer and answer.pos == pos and (lang in OTHER_LEMMAS or _plain(answer.lemma, lang) == lemma):
            yield "right", word, answer
            continue
        if answer:
            yield "wrong", word, answer
        if (lemma, pos) in known:
            yield "missed", word, answer


def scores(verdicts: list[tuple[str, Word, Answer | None]]) -> list[float]:
    """Precision, recall and F1; the share of tagged words that are sure, and of those the right ones."""
    count = Counter(verdict for verdict, _, _ in verdicts)
    sure = [kind == "right" for kind, _, answer in verdicts if kind != "missed" and answer.confidence >= SURE]
    right, tagged, wanted = count["right"], count["right"] + count["wrong"], count["right"] + count["missed"]
    shares = [(right, tagged), (right, wanted), (2 * right, tagged + wanted), (len(sure), tagged)]
    return [100 * part / max(whole, 1) for part, whole in [*shares, (sum(sure), len(sure))]]


def main(arguments: list[str]) -> None:
    names = [each for each in arguments if each != "--multilingual"]
    db, rows = omw() if names == arguments else with_multilingual(), {}
    for path in sorted([*DATA.glob("ud/*-test.*"), *DATA.glob("conllu/*-test.*")], key=lambda p: p.name):
        name = path.name.partition("-")[0]
        lang = name.partition("_")[0].replace("no", "nb")
        if names and not any(part in name for part in names):
            continue
        with db.snapshot().cursor() as cursor:
            known = set(cursor.execute("SELECT key, pos FROM senses WHERE lang = ?", [lang]).fetchall())
        known = {(_plain(key, lang), pos) for key, pos in known}
        if not known:
            continue
        sentences, verdicts = read_treebank(path), []
        for sentence, tokens in zip(sentences, db.tag_many([s.text for s in sentences], lang), strict=True):
            answers = [Answer(t.start, t.end, t.lemma, t.pos, t.confidence) for t in tokens if t.pos]
            verdicts += judge(sentence, answers, lang, known)
        rows[name] = scores(verdicts)
    if rows.keys() >= set(HEADLINE.split()):
        rows["mean of eleven"] = [*map(mean, zip(*map(rows.get, HEADLINE.split()), strict=True))]
    print_table(
        ["test file", "precision", "recall", "word F1", f"confidence {SURE} or more", "right among those"],
        [[name, *(f"{value:.1f}" for value in values)] for name, values in rows.items()],
    )


if __name__ == "__main__":
    main(sys.argv[1:])
