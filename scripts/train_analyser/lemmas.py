"""Learn a language's endings, remember its irregular forms, and weigh the sources of a lemma."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import groupby, pairwise
from os.path import commonprefix
from typing import NamedTuple

import numpy as np
from linear import Choice, fit_linear, pack_table

from benchmarks.treebanks import Sentence
from lexdb.text.inflection import Endings
from lexdb.text.keys import word_key
from lexdb.text.lemmatiser import POS_OF_TAG, Lemmatiser, band, context_features, lemma_features
from lexdb.text.model import Arrays
from lexdb.text.tokeniser import Split
from lexdb.text.vocabulary import Vocabulary

FOLDS = 3
SMOOTHING = 2  # how many words' worth an ending takes from the next shorter one
MIN_WORDS, MIN_CHANCE = 2, 0.04
MIN_RIVALRY = 10  # uses of an ambiguous form


class Use(NamedTuple):
    form: str
    pos: str
    is_name: bool
    lemma: str
    before: str
    after: str


def uses(sentences: list[Sentence]) -> Iterator[Use]:
    """The content words. One that is written together with function words takes them into its form."""
    for sentence in sentences:
        text, has_particle = sentence.text, any(word.relation == "compound:prt" for word in sentence.words)
        for word in sentence.words:
            tag = "VERB" if word.upos == "AUX" else word.upos.partition(" ")[0]
            if not word.lemma or tag not in POS_OF_TAG or (has_particle and tag == "VERB"):
                continue
            start, end = word.start, word.end
            while word.fused and start and text[start - 1].isalpha() and "'" not in text[start:end]:
                start -= 1
            before, after = _neighbour(sentence, start, -1), _neighbour(sentence, end, 1)
            yield Use(text[start:end], POS_OF_TAG[tag], tag == "PROPN", word_key(word.lemma), before, after)


def _neighbour(sentence: Sentence, edge: int, step: int) -> str:
    spans = [
        (word.start, word.end) for word in sentence.words if edge == (word.end if step < 0 else word.start)
    ]
    if spans:  # no space comes between
        return word_key(sentence.text[slice(*spans[0])])
    runs = sentence.text[:edge].split()[-1:] if step < 0 else sentence.text[edge:].split()[:1]
    return "".join(word_key(run.rstrip(".,") or run) for run in runs)


def train_lemmas(
    examples: list[Use],
    counted: list[Use],
    forms: set[str] | None,
    choices: list[Choice],
    vocabulary_with: Callable[[Arrays], Vocabulary],
) -> dict[str, np.ndarray]:
    """The weights are fitted on each part of the text, with the endings and forms of the other parts.

    `counted` are further examples, which the wordnet's counts come from.
    Without `forms`, no endings are learnt. `choices` are further ones to fit on.
    """
    plain = vocabulary_with({})
    # More forms to learn endings from: those that the lemmatiser and the wordnet leave in no doubt.
    found = ((form, plain.candidates(form)) for form in forms or ())
    sure = [Use(form, words[0].pos, False, words[0].key, "", "") for form, words in found if len(words) == 1]

    def learn(some: list[Use]) -> dict[str, np.ndarray]:
        words = [use for use in some if not use.is_name]
        return {"forms": _forms(words, plain)} | (
            {} if forms is None else {"endings": _endings(words + sure, plain)}
        )

    for fold in range(FOLDS):
        rest, part = _split(examples, fold)
        counted_rest, counted_part = _split(counted, fold)
        model = learn(rest + counted_rest)
        lemmatiser = Lemmatiser(vocabulary_with(model), model)
        # Or a right lemma would never be without a count, and every new word would be doubted.
        own = Counter((use.lemma, use.pos) for use in counted_part)
        for (form, pos, is_name), group in groupby(sorted(part + counted_part), lambda use: use[:3]):
            rivals = {
                key: (band(max(plain.usage((key, pos))[0] - own[key, pos], 0)), *traits)
                for key, (_, *traits) in lemmatiser.rivals(form, pos, is_name).items()
            }
            keys = list(rivals)
            cases = Counter(use[3:] if len(keys) > 1 else use[3:4] for use in group)
            for (lemma, *neighbours), count in cases.items() if rivals else ():
                features = [
                    lemma_features(traits) + (context_features(key, *neighbours) if neighbours else [])
                    for key, traits in rivals.items()
                ]
                choices.append(Choice(features, _right(plain, keys, lemma), count))
    return learn(examples + counted) | fit_linear("lemmas", choices)


def _split(examples: list[Use], fold: int) -> tuple[list[Use], list[Use]]:
    """Those outside the fold, and those in it."""
    parts: tuple[list[Use], list[Use]] = [], []
    for number, use in enumerate(examples):
        parts[number // 500 % FOLDS == fold].append(use)
    return parts


def _right(vocabulary: Vocabulary, keys: list[str], lemma: str) -> int | None:
    """A treebank's lemma lacks the vowel marks that a Hebrew wordnet has, and the する of a Japanese one."""
    usual = vocabulary.spelling.usual
    fitting = (place for place, key in enumerate(keys) if usual(key) in (usual(lemma), lemma + "する"))
    return keys.index(lemma) if lemma in keys else next(fitting, None)


def verb_contexts(vocabulary: Vocabulary, split: Split) -> Iterator[Choice]:
    """Lessons from unlabelled text: what comes before 行く and 行う where the form is plain, for 行っ."""
    verbs = [tuple(c.key for c in vocabulary.candidates(word_key(f)) if c.pos == "v") for f in split.forms]
    rivalries = defaultdict(set)
    for rivals, count in zip(verbs, np.bincount(split.form), strict=True):
        for key in rivals if len(rivals) > 1 and count >= MIN_RIVALRY else ():
            rivalries[key].add(rivals)
    for before, form in pairwise(split.form.tolist()):
        for rivals in sorted(rivalries[verbs[form][0]]) if len(verbs[form]) == 1 else ():
            # The first two features take up how common each verb is here, which is not the lesson.
            features = [["~", f"~{key}", context_features(key, split.forms[before], "")[0]] for key in rivals]
            yield Choice(features, rivals.index(verbs[form][0]))


def _forms(words: list[Use], vocabulary: Vocabulary) -> np.ndarray:
    """How often each form had each lemma, unless that is the only word that the form could be."""
    counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for use in words:
        counts[use.pos, word_key(use.form)][use.lemma] += 1
    table = {}
    for (pos, form), lemmas in counts.items():
        others = {each.key for each in vocabulary.candidates(form) if each.pos == pos}
        if vocabulary.lang != "en" or others != set(lemmas) or len(others) > 1:
            table[pos + form] = "\t".join(f"{lemma}\t{count}" for lemma, count in lemmas.most_common())
    return pack_table(table)


def _endings(words: list[Use], vocabulary: Vocabulary) -> np.ndarray:
    """For each ending and part of speech, the chance of each change, counted over distinct words."""
    usual = vocabulary.spelling.usual
    counts: dict[str, dict[str, Counter]] = defaultdict(lambda: defaultdict(Counter))
    for form, pos, lemma in sorted({(usual(word_key(u.form)), u.pos, usual(u.lemma)) for u in words}):
        shared = len(commonprefix([form, lemma]))  # noqa: RUF071
        if shared >= 2 and form.isalpha() and lemma.isalpha():
            for length in range(1, min(len(form) - 1, Endings.LONGEST) + 1):
                counts[form[-length:]][pos][form[shared:], lemma[shared:]] += 1
    chances: dict[str, dict[tuple[str, str, str], float]] = {"": {}}
    table = {}
    for ending in sorted(counts, key=len):
        own, shorter = counts[ending], chances[ending[1:]]
        totals = {pos: changes.total() for pos, changes in own.items()}
        changes = dict.fromkeys([*shorter, *((pos, *change) for pos in own for change in own[pos])])
        chances[ending] = {
            (pos, old, new): (own[pos][old, new] + SMOOTHING * shorter.get((pos, old, new), 0))
            / (totals.get(pos, 0) + SMOOTHING)
            for pos, old, new in changes
            if ending.endswith(old) or old.endswith(ending)
        }
        likely = sorted(
            (-chance, len(old), new, pos)
            for (pos, old, new), chance in chances[ending].items()
            if chance >= MIN_CHANCE and ending.endswith(old)
        )
        if likely and sum(totals.values()) >= MIN_WORDS:
            table[ending] = "\t".join(f"{cut} {new} {pos} {round(-100 * p)}" for p, cut, new, pos in likely)
    return pack_table(table)
