"""The methods as their papers state them, a pair of senses at a time."""

from collections import Counter
from math import inf, log, log2

import numpy as np


def bags(world, name, languages="en", glosses="plain", sentences=0):
    synset, terms = world.synsets[name], []
    if glosses != "tagged":
        used = [sentence for tagged, sentence in world.corpus if tagged == name][:sentences]
        texts = {"en": " ".join([synset.gloss, synset.example, *used]), "ro": synset.romanian}
        terms += [(lang, word) for lang in languages.split(",") for word in texts[lang].split()]
    if glosses != "plain":
        terms += [("tag", other) for other in synset.tagged.split()]
    return Counter(terms)


def lesk(world, sentence, word, max_senses=6, unambiguous=2, weighting="none", **kinds):
    context, sure = set(), set()
    for other in set(sentence) - {word}:
        senses = world.senses(other)
        terms = {term for sense in senses for term in bags(world, sense, **kinds)}
        context |= terms if len(senses) <= max_senses else set()
        sure |= terms if len(senses) == 1 else set()
    own = [bags(world, sense, **kinds) for sense in world.senses(word)]

    def weight(bag, term):
        rarity = bag[term] * (1 + log2(len(own) / sum(term in each for each in own)))
        return (unambiguous if term in sure else 1) * (rarity if weighting == "igf" else 1)

    return [sum(weight(bag, term) for term in context & set(bag)) for bag in own]


def nearest(world, word, count):
    def cosine(other):
        a, b = world.vectors[word], world.vectors[other]
        return np.dot(a, b) / np.linalg.norm(a) / np.linalg.norm(b)

    others = [other for other in world.vectors if other != word] if word in world.vectors else []
    return {other: cosine(other) for other in sorted(others, key=cosine, reverse=True)[:count]}


def paradigmatic(world, word, neighbours=50):
    def bag(name):
        synset = world.synsets[name]
        return {
            (lemma, each.pos)
            for other, each in world.synsets.items()
            if other in (name, synset.hypernym, synset.antonym)
            or (each.hypernym and each.hypernym in (name, synset.hypernym))
            for lemma in each.lemmas.split()
        }

    return [len(bag(sense) & set(nearest(world, word, neighbours))) for sense in world.senses(word)]


def petrolito(world, sentence, word, prune, neighbours):
    """The place of the chosen sense."""
    first, second = lesk(world, sentence, word), paradigmatic(world, word, neighbours)
    kept = [slot for slot, score in enumerate(first) if score >= prune * max(first)]
    if max(kept, key=first.__getitem__) == max(kept, key=second.__getitem__):
        return max(kept, key=first.__getitem__)

    def normalised(scores, slot):
        low, high = min(scores[each] for each in kept), max(scores[each] for each in kept)
        return (scores[slot] - low) / (high - low) if high > low else 0

    return max(kept, key=lambda slot: round(normalised(first, slot) + normalised(second, slot), 9))


def line(world, name):
    return [name, *line(world, world.synsets[name].hypernym)] if name else []


def jcn(world, a, b):
    pos = world.synsets[a].pos
    total = sum(each.count for each in world.synsets.values() if each.pos == pos and not each.hypernym)
    if a == b:
        return inf
    if not all(0 < world.synsets[name].count < total for name in (a, b)):
        return 0
    ic = {name: log(total / world.synsets[name].count) for name in line(world, a) + line(world, b)}
    distance = (
        ic[a] + ic[b] - 2 * max((ic[name] for name in line(world, a) if name in line(world, b)), default=0)
    )
    return 1 / distance if distance else inf


def lch(world, a, b):
    depth = max(len(line(world, name)) for name, each in world.synsets.items() if each.pos == "v")
    return log(2 * depth / (len(set(line(world, a)) ^ set(line(world, b))) + 1))


def edge(world, own, other, measures, expand, cap, **kinds):
    pos = world.synsets[own].pos
    if pos == world.synsets[other].pos and pos in measures:
        low, high = (0.04, 0.2) if measures[pos] is jcn else (0.34, 3.33)
        return (min(max(measures[pos](world, own, other), low), high) - low) / (high - low)
    synset, context = world.synsets[other], Counter()
    for name, each in world.synsets.items():
        linked = name in (synset.hypernym, synset.part) or other in (each.hypernym, each.part)
        if name == other or (expand and linked):
            context += bags(world, name, **kinds)
    return min(sum(n * context[term] for term, n in bags(world, own, **kinds).items()), cap) / cap


def indegree(world, words, place, condition, window, lesk_cap, sentences):
    measures = {"n": jcn, "v": lch if condition == "sm07" else jcn}
    near = words[max(place - window, 0) : place] + words[place + 1 : place + 1 + window]
    settings = {
        "expand": "expandl" in condition,
        "cap": lesk_cap,
        "sentences": sentences * ("semcor" in condition),
    }
    return [
        sum(edge(world, own, other, measures, **settings) for word in near for other in world.senses(word))
        for own in world.senses(words[place])
    ]


def predominant(world, word, neighbours, measure):
    measures = {"n": jcn, "v": jcn} if measure == "jcn" else {}
    scores = np.zeros(len(world.senses(word)))
    for neighbour, cosine in nearest(world, word, neighbours).items():
        if neighbour[1] == word[1] and cosine > 0:
            likeness = np.array(
                [
                    max(edge(world, own, other, measures, True, 240) for other in world.senses(neighbour))
                    for own in world.senses(word)
                ]
            )
            scores += cosine * likeness / (likeness.sum() or 1)
    return scores.tolist()
