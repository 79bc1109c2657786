"""What the release's manual shows still works."""

import json
import re

import pytest

from tests.manual import Reader, blocks, commands, is_shown
from tests.release import names

PAGES = "README analysis evaluation evidence exploring fusion papers python queries schema sources tagging"


def test_every_page_with_examples_is_listed(released_manual):
    having = [name for name, page in released_manual.items() if commands(page) or blocks(page, "python")]
    assert having == PAGES.split()


@pytest.mark.parametrize("name", PAGES.split())
def test_its_examples_run(released_manual, name, wordnet_db, tmp_path):
    reader, page = Reader(tmp_path, wordnet_db.path), released_manual[name]
    for command, shown in commands(page):
        assert is_shown(reader.shell(command), shown or "..."), command
    if code := blocks(page, "python"):
        assert reader.python("\n".join(code))


def test_its_queries_find_something(released_manual, omw_db):
    queries = [query for page in released_manual.values() for query in blocks(page, "sql")]
    assert len(queries) > 10
    assert [query for query in queries if not len(omw_db.sql(query))] == []


@pytest.fixture(scope="module")
def released_names(release):
    return json.loads(release(names.__file__))


@pytest.mark.parametrize("kind", [names.commands, names.endpoints])
def test_its_commands_and_endpoints_take_the_same_options(released_names, kind):
    today = dict(kind())
    lost = {name: set(options) - set(today[name]) for name, options in released_names[kind.__name__].items()}
    assert {name: options for name, options in lost.items() if options} == {}


def test_its_calls_take_the_same_arguments(released_names, released_manual):
    manual, today = "\n".join(released_manual.values()), dict(names.calls())
    shown = [name for name in released_names["calls"] if re.search(rf"(db\.|\)\.|`){name}[(`]", manual)]
    assert len(shown) > 20
    for name in shown:
        then, now = released_names["calls"][name], today[name]
        assert now["positional"][: len(then["positional"])] == then["positional"], name
        assert now["takes_any"] or {*then["keywords"]} <= {*now["positional"], *now["keywords"]}, name
