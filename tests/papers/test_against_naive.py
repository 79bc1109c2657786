"""On a random wordnet, the SQL gives what the naive reference does."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexdb.wsd.papers.indegree import CONDITIONS
from tests.papers import naive
from tests.papers.world import Synset, World

TERMS = [f"z{a}{b}k" for a in "aeiou" for b in "blmn"]
LEMMAS = [f"qu{vowel}{end}" for vowel in "aeio" for end in ("x", "z")]


def random_world():
    random, synsets = Random(4), {}

    def text(most):
        return " ".join(random.choices(TERMS, k=random.randint(0, most)))

    for pos, size in {"n": 24, "v": 14, "a": 8, "r": 4}.items():
        for number in range(size):
            earlier = [name for name in synsets if name[0] == pos]
            synsets[f"{pos}{number}"] = Synset(
                pos,
                " ".join(random.sample(LEMMAS, random.randint(1, 2))),
                f"{random.choice(TERMS)} {text(5)}",
                random.choice(earlier) if number > {"n": 0, "v": 2}.get(pos, size) else None,
                example=text(3),
                romanian=text(3),
                antonym=random.choice(earlier) if earlier and random.random() < 0.3 else None,
                part=random.choice(earlier) if earlier and random.random() < 0.2 else None,
                tagged=" ".join(random.choices(list(synsets)[:6], k=2)) if synsets else "",
            )
    for name in reversed(synsets):
        below = sum(each.count for each in synsets.values() if each.hypernym == name)
        synsets[name] = replace(synsets[name], count=below + random.choice([0, 1, 7, 300]))
    words = sorted({(lemma, each.pos) for each in synsets.values() for lemma in each.lemmas.split()})
    vectors = {word: tuple(random.gauss(0, 1) for _ in range(5)) for word in words[2:]}
    corpus = [(random.choice(list(synsets)), f"{random.choice(TERMS)} {text(6)}") for _ in range(90)]
    return World(synsets, vectors, corpus), words


WORLD, WORDS = random_world()
texts = st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=6), min_size=1, max_size=3)
counts = st.integers(1, 25)


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    return WORLD.load(tmp_path_factory.mktemp("random"))


def close(expected):
    return [pytest.approx(scores, abs=2e-4) for scores in expected]


@given(
    text=texts,
    settings=st.fixed_dictionaries(
        {
            "max_senses": st.integers(1, 7),
            "unambiguous": st.sampled_from([1, 2, 3.5]),
            "weighting": st.sampled_from(["none", "igf"]),
            "languages": st.sampled_from(["en", "ro", "en,ro"]),
            "glosses": st.sampled_from(["plain", "tagged", "both"]),
        }
    ),
)
def test_lesk(world, text, settings):
    expected = [naive.lesk(world, sentence, word, **settings) for sentence in text for word in sentence]
    assert world.scores("lesk", text, **settings) == close(expected)


@given(text=texts, neighbours=counts)
def test_paradigmatic(world, text, neighbours):
    expected = [naive.paradigmatic(world, word, neighbours) for sentence in text for word in sentence]
    assert world.scores("paradigmatic", text, neighbours=neighbours) == expected


@given(text=texts, neighbours=counts, prune=st.sampled_from([0, 0.5, 0.8, 1]))
def test_petrolito(world, text, neighbours, prune):
    expected = [
        naive.petrolito(world, sentence, word, prune, neighbours) for sentence in text for word in sentence
    ]
    scores = world.scores("petrolito", text, neighbours=neighbours, prune=prune)
    assert [each.index(max(each)) for each in scores] == expected


@given(text=texts, neighbours=counts, measure=st.sampled_from(["lesk", "jcn"]))
def test_predominant(world, text, neighbours, measure):
    expected = [naive.predominant(world, word, neighbours, measure) for sentence in text for word in sentence]
    assert world.scores("predominant", text, neighbours=neighbours, measure=measure) == close(expected)


@given(
    text=texts,
    settings=st.fixed_dictionaries(
        {
            "condition": st.sampled_from(list(CONDITIONS)),
            "window": st.integers(1, 6),
            "lesk_cap": st.sampled_from([3, 10, 240]),
            "sentences": st.integers(1, 3),
        }
    ),
)
def test_indegree(world, text, settings):
    words = [word for sentence in text for word in sentence]
    expected = [naive.indegree(world, words, place, **settings) for place in range(len(words))]
    assert world.scores("indegree", text, **settings) == close(expected)
