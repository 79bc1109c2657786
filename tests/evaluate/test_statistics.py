import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexdb.evaluate import statistics


def outcomes(right, wrong, unanswered=0):
    counts = [right, wrong, unanswered]
    return np.repeat([1.0, 0, 0], counts), np.repeat([1.0, 1, 0], counts)


@given(st.integers(1, 50), st.integers(0, 50), st.integers(0, 50))
def test_f1_is_the_harmonic_mean_and_lies_in_its_interval(right, wrong, unanswered):
    precision, recall = right / (right + wrong), right / (right + wrong + unanswered)
    f1 = statistics.f1(*outcomes(right, wrong, unanswered))
    low, high = statistics.interval(*outcomes(right, wrong, unanswered))
    assert f1 == pytest.approx(200 * precision * recall / (precision + recall))
    assert low <= f1 <= high


def test_the_interval_matches_the_normal_approximation():
    margin = 196 * (0.7 * 0.3 / 5000) ** 0.5
    assert statistics.interval(*outcomes(3500, 1500)) == pytest.approx((70 - margin, 70 + margin), abs=0.06)


def test_the_paired_test_uses_the_pairing():
    credit, answered = outcomes(500, 500)
    better = outcomes(515, 485)[0]
    assert statistics.paired_p((credit, answered), (credit, answered)) == 1
    assert statistics.paired_p((credit, answered), (better, answered)) < 0.01
    assert statistics.paired_p((credit, answered), (better[::-1], answered)) > 0.5


def test_calibration_error():
    credit, confidence = np.array([1.0, 0, 1, 1]), np.array([0.9, 1, 0.25, 0.25])
    assert statistics.calibration_error(credit, confidence) == pytest.approx(0.5 * 0.45 + 0.5 * 0.75)


def test_ties_in_confidence_do_not_favour_the_first_instances():
    credit = np.array([1.0, 1, 0, 0])
    assert statistics.confident_half(credit, np.array([0.9, 0.8, 0.2, 0.1])) == 100
    assert statistics.confident_half(credit, np.full(4, 0.5)) == 50
