"""Labels for other languages, from the teacher's English ones."""

from dataclasses import replace

import numpy as np
from scipy import ndimage, sparse

from scripts.train_encoder.corpus import ANSWERS, SURE, Corpus, Label, Sentence
from scripts.train_encoder.material import Material
from scripts.train_encoder.wordnets import Wordnet

SWITCHED_DOCUMENTS, SWITCHED_WORDS = 0.65, 0.75
COMMON = 200  # uses of a concept, which then says little about which sentence it is in
LEAST_CHANCE = 0.5


def switched(corpus: Corpus, wordnets: list[Wordnet], table: np.ndarray, seed: int) -> Corpus:
    """English in which labelled words are replaced by another language's words for their concepts."""
    chance = np.random.default_rng(seed)
    documents = corpus.starts[:-1][corpus.opens]
    language = chance.integers(0, round(len(wordnets) / SWITCHED_DOCUMENTS), len(documents))
    language = language.repeat(np.diff(documents, append=len(corpus.words)))
    forms, words, senses = list(corpus.forms), corpus.words.copy(), corpus.senses.copy()
    concept, spoken = table[senses["rivals"], senses["answers"][:, 0]], language[senses["first"]]
    may_switch = (senses["end"] - senses["first"] == 1) & (chance.random(len(senses)) < SWITCHED_WORDS)
    for number, wordnet in enumerate(wordnets):
        choices = [(each, *word) for each in sorted(wordnet.words) for word in wordnet.words[each]]
        concepts = np.array([each for each, *_ in choices])
        rows = np.flatnonzero(may_switch & (spoken == number) & np.isin(concept, concepts))
        chosen = chance.integers(*(concepts.searchsorted(concept[rows], side) for side in ("left", "right")))
        used, place = np.unique(chosen, return_inverse=True)
        taken = [choices[each][1:] for each in used.tolist()]
        words[senses["first"][rows]] = len(forms) + place
        forms += [key for key, _ in taken]
        senses["rivals"][rows] = np.array([wordnet.senses[word] for word in taken])[place]
        senses["answers"][rows] = (table[senses["rivals"][rows]] == concept[rows, None]).argmax(axis=1)[
            :, None
        ]
    joins = corpus.joins[language[corpus.joins["first"]] >= len(wordnets)]
    return replace(corpus, forms=forms, words=words, senses=senses, joins=joins)


def projected(
    material: Material, europarl: Corpus, wordnets: dict[str, Wordnet], table: np.ndarray
) -> list[list[Sentence]]:
    """Europarl in each language. A word has the sense that the teacher found in the English sentence."""
    senses, documents = europarl.senses, []
    sentence = europarl.starts.searchsorted(senses["first"], side="right") - 1
    concepts = table[senses["rivals"][:, None], senses["answers"]].clip(0)
    places = sentence.repeat(ANSWERS), concepts.ravel()
    meant = sparse.csr_array(
        (senses["chances"].ravel() / SURE, places), (len(europarl.opens), table.max() + 1)
    )
    for lang, sentences in material.translations.items():
        possible = [
            (number, concept)
            for number, words in enumerate(sentences)
            for _, *word in words
            for concept in wordnets[lang].concepts(*word)
        ]
        may_mean = sparse.csr_array(
            (np.ones(len(possible)), tuple(np.array(possible).T)), (len(sentences), meant.shape[1])
        )
        for own, english in _translations(may_mean, meant):
            row = slice(*meant.indptr[english : english + 2])
            chances = dict(zip(meant.indices[row].tolist(), meant.data[row].tolist(), strict=True))
            documents.append([_labelled(sentences[own], wordnets[lang], chances)])
    return documents


def _translations(may_mean: sparse.csr_array, meant: sparse.csr_array) -> list[list[int]]:
    """The pairs of sentences that share more rare concepts than either does with another."""
    uses = meant.sum(axis=0)
    rarity = sparse.diags_array(np.log(meant.shape[0] / (1 + uses)) * (uses < COMMON) * (uses > 0))
    both = [each.minimum(1) @ rarity for each in (may_mean, meant)]
    own, english = (sparse.diags_array((1 + each.power(2).sum(axis=1)) ** -0.5) @ each for each in both)
    cosines = own @ english.T
    nearest, rows = cosines.argmax(axis=1), np.arange(cosines.shape[0])
    rows = rows[cosines.argmax(axis=0)[nearest] == rows]
    # The samples are of the same debates, so a true pair is about as far apart as the pairs around it.
    gaps = nearest[rows] - rows
    rows = rows[np.abs(gaps - ndimage.median_filter(gaps, 15)) <= 10]
    return np.column_stack([rows, nearest[rows]]).tolist()


def _labelled(words: list[tuple], wordnet: Wordnet, meant: dict[int, float]) -> Sentence:
    labels = []
    for place, (_, key, pos) in enumerate(words):
        concept = max(wordnet.concepts(key, pos), key=lambda each: meant.get(each, 0), default=None)
        if meant.get(concept, 0) >= LEAST_CHANCE:
            labels.append(Label(place, place + 1, concept, wordnet.senses[key, pos]))
    return Sentence([text for text, *_ in words], labels)
