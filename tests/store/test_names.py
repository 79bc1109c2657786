from hypothesis import given
from hypothesis import strategies as st

from lexdb.store.names import concepts_named
from lexdb.store.pwn30 import pwn30_ili, pwn30_names


def test_every_way_of_naming_a_sense(tiny_db):
    dog = ["02084071-n", "02084071N", "i46360", "dog%1:05:00::", "dog.n.01", "domestic_dog.n.1"]
    dog += ["tiny-en-02084071-n", "tiny-en-dog-02084071-n", "tiny-italian-it-02084071-n"]
    dog += ["wn:02084071n", "n02084071", "2084071-n", "eng-30-02084071-n", "ENG30-02084071-n", "dog.n.01.dog"]
    huge = ["01387319-s", "huge.s.01", "huge%5:00:01:large(a):00", "huge%3:00:01:large:00"]
    unknown = [
        "14869976-n",
        "dog.n.09",
        "dog%1:99:00::",
        "dog",
        "eng-31-02084071-n",
        "1740n",
        "",
        'it\'s "x"',
    ]
    with tiny_db.snapshot().cursor() as cursor:
        found = concepts_named(cursor, dog + huge + unknown)
    assert found == {name: [46360] for name in dog} | {name: [7552] for name in huge}


@given(st.integers(1, 117_659))
def test_offsets_and_ilis_convert_both_ways(ili):
    assert pwn30_ili(pwn30_names()[ili - 1]) == ili
