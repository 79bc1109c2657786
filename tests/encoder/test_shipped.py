"""What can be checked of every trained encoder without its base model."""

from importlib.resources import files

import numpy as np
import pytest

from lexdb.encoder.shipped import HEAD, SHIPPED
from lexdb.wsd.fusion.weights import Weights

TRAINED = files("lexdb.encoder") / "trained"


@pytest.mark.parametrize("name", SHIPPED)
def test_it_has_a_head_and_weights_for_its_languages(name):
    assert {*HEAD, "word_map"} < set(np.load(TRAINED / name / "learnt.npz"))
    weights = Weights.read(TRAINED / name / "weights.json")
    assert weights.senses["always"]["encoder glosses word"] > 0
    if not SHIPPED[name].lang:
        assert weights.senses["always"]["translated encoder glosses word"] > 0
        assert not weights.fits  # their feature exists only in English
