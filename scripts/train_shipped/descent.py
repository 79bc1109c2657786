"""One pass of stochastic gradient descent, with AdaGrad's steps, compiled by Numba.

A sense's score is the log of its count, plus the weights of the cues around the word, plus its concept's
vector times the sentence's. The loss is the softmax over the word's senses. The vectors alone must also tell
the concept from some random ones, so that they serve other languages, whose words group concepts otherwise.
"""

from typing import NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

CUE_STEP, TERM_STEP, CONCEPT_STEP = 0.15, 0.3, 1.0
STRANGERS, STRANGERS_SHARE = 5, 0.3  # the random concepts, and their part of the loss
DROPOUT = 0.1
STILL = 1e30

compiled = numba.njit(fastmath=True, error_model="numpy")


class Senses(NamedTuple):
    first: NDArray[np.int32]  # for each word, its first sense
    size: NDArray[np.int32]  # and its number of them
    concept: NDArray[np.int32]  # for each sense, its concept's row
    count: Floats


class Model(NamedTuple):
    """Each `squares` sums the squared gradients of a weight or a vector. `STILL` keeps it as it is."""

    weights: Floats  # for each cue of a word, a run with an element per sense
    weight_squares: Floats
    terms: Floats
    term_squares: Floats
    concepts: Floats
    concept_squares: Floats


@compiled
def descend(order, examples, cues, context, senses, model, strangers, pace):
    """`cues` has, for each example and cue, where its run starts in the weights, or -1."""
    np.random.seed(order[0])
    for i in order:
        first, size = senses.first[examples.word[i]], senses.size[examples.word[i]]
        right, trust = examples.sense[i] - first, examples.confidence[i]
        drawn = np.random.randint(len(strangers) - STRANGERS)
        concepts = np.concatenate(
            (senses.concept[first : first + size], strangers[drawn : drawn + STRANGERS])
        )
        terms, shares, sentence = _sentence(i, examples, context, model)
        products = np.array([_dot(sentence, model.concepts[concept]) for concept in concepts])

        counts = senses.count[first : first + size].copy()
        counts[right] = max(counts[right] - trust, 0)  # a use is no evidence for itself
        scores = np.log(counts + np.float32(0.5)) * np.float32(examples.counts[i]) + products[:size]
        for start in cues[i]:
            for slot in range(size if start >= 0 else 0):
                scores[slot] += model.weights[start + slot]
        errors = np.empty(len(concepts), np.float32)
        errors[:size] = _errors(scores, right, trust)
        for start in cues[i]:
            for slot in range(size if start >= 0 else 0):
                error = errors[slot]
                step = _step(model.weight_squares, start + slot, error * error)
                model.weights[start + slot] += pace * CUE_STEP * step * error

        products[size - 1] = products[right]
        among_strangers = _errors(products[size - 1 :], 0, STRANGERS_SHARE * trust)
        errors[right] += among_strangers[0]
        errors[size:] = among_strangers[1:]
        _move_vectors(model, concepts, errors, terms, shares, sentence, pace)


@compiled
def _sentence(i, examples, context, model):
    """As db/tag/near.sql weighs them: the terms, their shares, and their sum, which has length 1."""
    rows = range(examples.first_term[i], examples.last_term[i])
    terms, shares, count = np.empty(len(rows), np.int32), np.empty(len(rows), np.float32), 0
    total = np.zeros(model.terms.shape[1], np.float32)
    for row in rows:
        if context.key_hash[row] != examples.key_hash[i] and np.random.random() > DROPOUT:
            terms[count] = context.term[row]
            shares[count] = context.weight[row] / (1 + abs(context.token[row] - examples.token[i]))
            _add(total, shares[count], model.terms[terms[count]])
            count += 1
    length = np.float32(max(np.sqrt(_dot(total, total)), 1))
    return terms[:count], shares[:count] / length, total / length


@compiled
def _move_vectors(model, concepts, errors, terms, shares, sentence, pace):
    gradient = np.zeros_like(sentence)
    for concept, error in zip(concepts, errors):  # noqa: B905
        if abs(error) > 1e-3:
            _add(gradient, error, model.concepts[concept])
            step = _step(model.concept_squares, concept, error * error)
            _add(model.concepts[concept], pace * CONCEPT_STEP * step * error, sentence)
    _add(gradient, -_dot(gradient, sentence), sentence)  # its length is fixed
    square = _dot(gradient, gradient)
    for term, share in zip(terms, shares):  # noqa: B905
        step = _step(model.term_squares, term, square * share * share)
        _add(model.terms[term], pace * TERM_STEP * step * share, gradient)


@compiled
def _errors(scores, right, trust):
    """What each chance falls short of the truth by."""
    errors = np.exp(scores - scores.max())
    errors *= -trust / errors.sum()
    errors[right] += trust
    return errors


@compiled
def _step(squares, place, square):
    squares[place] += square
    return 1 / np.sqrt(squares[place])


@compiled
def _dot(one, other):
    total = np.float32(0)
    for k in range(len(one)):
        total += one[k] * other[k]
    return total


@compiled
def _add(vector, factor, other):
    factor = np.float32(factor)
    for k in range(len(vector)):
        vector[k] += factor * other[k]
