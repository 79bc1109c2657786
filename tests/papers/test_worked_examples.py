"""Scores that can be checked with a pencil. The first sense of `dog` is the tool, the second the animal."""

from math import log

import pytest

from tests.papers.world import Synset, World

DOG, CAT, SEAL, HAMMER = (("dog", "n"), ("cat", "n"), ("seal", "n"), ("hammer", "n"))
GUARD, HUNT = ("guard", "v"), ("hunt", "v")
SYNSETS = {
    "object": Synset("n", "object", "solid matter", count=4096),
    "animal": Synset("n", "animal", "creature flesh", "object", 64),
    "tool": Synset("n", "tool", "metal device", "object", 64),
    "clamp": Synset("n", "dog clamp", "metal grip timber", "tool", 4),
    "hound": Synset("n", "dog hound", "pet fur bark", "animal", 8, "pet house", "pază", tagged="animal"),
    "cat": Synset("n", "cat", "pet fur mouse", "animal", 1, tagged="animal"),
    "hammer": Synset("n", "hammer", "metal nail", "tool", 0),
    "gasket": Synset("n", "seal", "metal ring", "tool", 1),
    "pinniped": Synset("n", "seal", "ocean fur bark", "animal", 1),
    "guard": Synset("v", "guard", "watch house", count=2, romanian="pază"),
    "patrol": Synset("v", "patrol", "timber fence", "guard", 1),
    "hunt": Synset("v", "hunt", "chase prey", count=62),
}
# Cosines with dog: cat 0.96, hound 0.8, hammer 0.6, guard 0.
VECTORS = {DOG: (1, 0), CAT: (0.96, 0.28), ("hound", "n"): (0.8, 0.6), HAMMER: (0.6, 0.8), GUARD: (0, 1)}
CORPUS = [("hound", "hound watch"), ("hound", "hound watch house")]


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    return World(SYNSETS, VECTORS, CORPUS).load(tmp_path_factory.mktemp("worked"))


@pytest.mark.parametrize(
    ("context", "settings", "expected"),
    [
        ([CAT], {}, [0, 4]),  # pet and fur, doubled since cat has one sense
        ([SEAL], {}, [1, 2]),  # metal; fur and bark
        ([CAT, SEAL], {}, [1, 5]),  # the context is a union, so fur counts once
        ([SEAL], {"max_senses": 1}, [0, 0]),
        ([DOG], {}, [0, 0]),  # a word is not its own context
        ([GUARD], {}, [0, 2]),  # house, from the example
        ([GUARD], {"languages": "en,ro"}, [0, 4]),  # and pază
        ([GUARD], {"languages": "all"}, [0, 4]),
        ([CAT], {"glosses": "tagged"}, [0, 2]),  # the concept animal
        ([CAT], {"weighting": "igf"}, [0, 12]),  # (pet twice + fur) * (1 + log2 2) * 2
    ],
)
def test_lesk(world, context, settings, expected):
    assert world.scores("lesk", [[DOG, *context]], **settings)[0] == expected


def test_lesk_stops_at_the_sentence(world):
    assert world.scores("lesk", [[DOG], [CAT]])[0] == [0, 0]


def test_paradigmatic(world):
    # The co-hyponym hammer; the co-hyponym cat and the synonym hound.
    assert world.scores("paradigmatic", [[DOG]]) == [[1, 2]]
    assert world.scores("paradigmatic", [[DOG]], neighbours=1) == [[0, 1]]


def test_petrolito(world):
    # Lesk gives 2 and 0, so the animal is pruned although the neighbours prefer it.
    tool, animal = world.scores("petrolito", [[DOG, HAMMER]])[0]
    assert tool > animal
    # Unpruned, the steps disagree: (1 + 0) / 2 and (0 + 1) / 2.
    assert world.scores("petrolito", [[DOG, HAMMER]], prune=0)[0] == [0.5, 0.5]
    # Lesk gives 1 and 2. Half the best is kept.
    assert world.scores("petrolito", [[DOG, SEAL]])[0] == [0, 1]


def test_predominant(world):
    # Hammer shares only with the tool, and cat and hound only with the animal.
    assert world.scores("predominant", [[DOG]]) == [pytest.approx([0.6, 0.96 + 0.8], abs=1e-5)]


def jcn(bits):
    return min((1 / (bits * log(2)) - 0.04) / 0.16, 1)


@pytest.mark.parametrize(
    ("words", "settings", "expected"),
    [
        # In bits of information: clamp 10, hound 9, cat 12, animal 6, object 0.
        ([DOG, CAT], {}, [jcn(10 + 12), jcn(9 + 12 - 2 * 6)]),
        ([DOG, HAMMER], {}, [0, 0]),  # hammer was never seen
        ([GUARD, HUNT], {}, [jcn(5 + log(64 / 62, 2))]),
        # One link, and two by the virtual root, in a hierarchy two deep.
        ([GUARD, ("patrol", "v")], {"condition": "sm07"}, [(log(4 / 2) - 0.34) / 2.99]),
        ([GUARD, HUNT], {"condition": "sm07", "lch_low": 0}, [log(4 / 3) / 3.33]),
        ([DOG, GUARD], {}, [0, 1 / 240]),  # house
        ([DOG, GUARD], {"condition": "expandl"}, [1 / 240, 1 / 240]),  # timber, from guard's hyponym
        ([GUARD, DOG], {"condition": "expandl"}, [1 / 240]),  # the target is not expanded
        ([DOG, GUARD], {"condition": "semcor"}, [0, 4 / 240]),  # watch twice, house twice
        ([DOG, GUARD], {"condition": "semcor", "sentences": 1}, [0, 2 / 240]),
        ([DOG, GUARD], {"condition": "expandl-semcor", "lesk_cap": 2}, [0.5, 1]),
        ([DOG, HUNT, GUARD], {"window": 1}, [0, 0]),
        ([DOG, HUNT, GUARD, DOG], {"window": 1, "chains": 0.5}, [0, 0.5 / 240]),
    ],
)
def test_indegree(world, words, settings, expected):
    assert world.scores("indegree", [words], **settings)[0] == pytest.approx(expected, abs=2e-6)
