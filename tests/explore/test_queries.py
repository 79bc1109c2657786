"""The queries of docs/queries.md."""

import re
from pathlib import Path

import pytest

PAGE = (Path(__file__).parents[2] / "docs" / "queries.md").read_text(encoding="utf-8")
QUERIES = dict(re.findall(r"^## ([^\n]+)\n[^#]*?```sql\n(.*?)```", PAGE, re.MULTILINE | re.DOTALL))
# By the start of its heading, what each query's result must hold.
EXPECTED = {
    "A word's senses": ["bank%1:17:01::", "a financial institution"],
    "Translations": ["banca", "riva"],
    "Petrolito's table 1": ["dog, domestic dog, Canis familiaris", "many breeds", "câine", "pază, vânătoare"],
    "Petrolito's table 2": ["an institution where people are cared for", "azil", "bătrânilor"],
    "How often": ["'ro', 'glosses': 58754"],
    "Which languages": ["'en'", "'ro'"],
    "Everything above": ["carnivore", "entity"],
    "Every Italian word": ["aquila", "oca"],
    "The parts": ["pedal", "wheeled vehicle"],
    "Antonyms": ["freddo"],
    "The most ambiguous": ["'break', 'pos': 'v', 'senses': 59"],
    "Words that are both": ["chicken"],
    "The concepts that": ["'person'"],
}


def test_every_query_is_checked():
    assert len(QUERIES) == len(EXPECTED) == PAGE.count("```sql")


@pytest.mark.parametrize("heading", EXPECTED)
def test_query(omw_db, heading):
    (query,) = [query for title, query in QUERIES.items() if title.startswith(heading)]
    result = str(omw_db.sql(query).to_dicts())
    assert [text for text in EXPECTED[heading] if text not in result] == []
