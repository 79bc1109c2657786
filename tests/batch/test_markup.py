import html
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

PAGE = """<!DOCTYPE html><html><head><title>The river</title><style>dog { cat: 0 }</style>
<script>if (dog < cat) run("<p>dog</p>")</script></head>
<body class="dog"><!-- dog --><h1>Café geese</h1><p>The c<b>a</b>t &amp; the <a href="/dog/run.html">bank</a>,

not <code>dog</code>&nbsp;m&#111;ney.<pre>dog <b>dog</b></pre><![odd]><td><code>dog<td>water</body></html>"""
MANUAL = """---
title: dog
---
# The river
Café geese
----------
The c**a**t &amp; the [bank](/dog/run.html "dog"), not `dog` <kbd>dog</kbd> m&#111;ney.

```dog
dog
```

    dog

<div id="dog"><!-- dog --></div>

| water |
|---|

[dog]: /dog
"""


def tokens(output):
    return [token for line in output.splitlines() for token in json.loads(line)["tokens"]]


@pytest.mark.parametrize(("name", "source"), [("a.html", PAGE), ("page", PAGE), ("a.md", MANUAL)], ids=len)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_only_prose_gets_senses(tagged, save, name, source, line_end):
    source = source.replace("\n", line_end)
    output = tagged(save(name, source))
    assert all(source[token["start"] : token["end"]] == token["text"] for token in tokens(output))
    lemmas = [token["lemma"] for token in tokens(output)]
    assert "dog" not in lemmas and {"river", "goose", "cat", "&", "bank", "money", "water"} <= {*lemmas}
    sentences = [" ".join(json.loads(line)["text"].split()) for line in output.splitlines()]
    assert sentences == ["The river", "Café geese", "The cat & the bank, not money.", "water"]
    start = source.index("m&#")
    assert "\tmoney\tmoney\t" in (conllu := tagged(save(name, source), format="conllu").decode())
    assert f"TokenRange={start}:{start + len('m&#111;ney')}|Concept" in conllu


def test_a_long_page_has_the_senses_of_its_text(tagged, save, prose):
    paragraphs = [prose(count) for count in range(1, 90)]
    source = "".join(
        f"<p class='x'>{html.escape(each).replace('dog', '<i>dog</i>')}</p>" for each in paragraphs
    )
    found, plain = (
        tokens(tagged(save("a.html", source), batch_words=1)),
        tokens(tagged(text="\n\n".join(paragraphs))),
    )
    assert [source[each["start"] : each["end"]] for each in found] == [each["text"] for each in plain]
    assert [each.get("concept") for each in found] == [each.get("concept") for each in plain]


def test_a_page_may_declare_its_encoding(tagged, save):
    page = save("a.htm", '<meta charset="windows-1252"><p>café'.encode("cp1252"))
    assert tokens(tagged(page))[0]["text"] == "café"


PIECES = [
    *"<>&;#*`[]()|\\\n\r\t é😀",
    "<p>",
    "</p>",
    "<!--",
    "<![",
    "&amp;",
    "&#0;",
    "&fjlig;",
    "dog",
    "<code>",
    "- ",
    "> ",
]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join), st.sampled_from(["html", "markdown"]))
def test_offsets_index_any_markup(tagged, source, format):
    found = tokens(tagged(text=source, input_format=format, lang="en", method="first-sense"))
    assert all(token["text"] == source[token["start"] : token["end"]] != "" for token in found)
