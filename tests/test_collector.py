import gc

import pytest

from lexdb import OptionError


@pytest.mark.parametrize("switch", [gc.enable, gc.disable])
def test_a_bulk_call_leaves_the_collector_as_it_was_even_after_an_error(tiny_db, switch):
    switch()
    try:
        tiny_db.lookup_many(["dog"])
        with pytest.raises(OptionError):
            tiny_db.lookup_many([1])
        assert gc.isenabled() == (switch is gc.enable)
    finally:
        gc.enable()
