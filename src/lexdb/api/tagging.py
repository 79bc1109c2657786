"""Tag texts and corpora. Each call is a `Tagger` that is used once."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Unpack

from lexdb.api.base import Base
from lexdb.api.tagger import FileKeywords, Tagger, Text
from lexdb.errors import OptionError
from lexdb.wsd.options import Keywords, Options

if TYPE_CHECKING:
    import pyarrow as pa

    from lexdb.batch.output import Progress
    from lexdb.explore.synsets import Synsets
    from lexdb.tagging.disambiguating import Word
    from lexdb.tagging.tagged import Tagged


class _TableKeywords(Keywords, total=False):
    column: str
    id_column: str | None
    keep: Sequence[str]


class RunKeywords(Keywords, FileKeywords, total=False):
    pass


class Tagging(Base):
    def tagger(self, lang: str | None = None, method: str = "fusion", **options: Unpack[Keywords]) -> Tagger:
        """A tagger to keep and call again. Each option is that of `lexdb tag`, and `settings` is `--set`.

        >>> tagger = db.tagger(lang="it", method="first-sense")
        >>> [token.pwn30 for token in tagger.tag("cani e gatti")]
        ['02084071-n', None, '02121620-n']
        """
        return self._tagger(lang, method, options)[0].check()

    def tag(
        self, text: Text, lang: str | None = None, method: str = "fusion", **options: Unpack[Keywords]
    ) -> "Tagged":
        """Tag one text, or a list of tokens. Its senses come with their definitions.

        >>> [token.lemma for token in db.tag("Dogs chase geese.") if token.concept]
        ['dog', 'chase', 'goose']
        """
        return self._tagger(lang, method, options)[0].tag(text)

    def tag_many(
        self,
        texts: Iterable[Text | None],
        lang: str | None = None,
        method: str = "fusion",
        **options: Unpack[Keywords],
    ) -> Iterator["Tagged"]:
        """Tag any number of texts, a batch at a time. Each one's `doc` is its index.

        >>> [len(tagged.tokens) for tagged in db.tag_many(["The dog barked.", None])]
        [4, 0]
        """
        return self._tagger(lang, method, options)[0].tag_many(texts)

    def disambiguate(
        self,
        text_or_tokens: Text,
        word: "Word",
        pos: str | None = None,
        lemma: str | None = None,
        candidates: Iterable[Any] | None = None,
        lang: str | None = None,
        method: str = "fusion",
        **options: Unpack[Keywords],
    ) -> "Synsets":
        """One word's senses, best first, each with a `confidence`.

        `word` is a string, a `(start, end)` span or a token's index.

        >>> db.disambiguate("She deposited money in the bank.", "bank")[0].sense_key
        'bank%1:14:00::'
        """
        return self._tagger(lang, method, options)[0].disambiguate(
            text_or_tokens, word, pos, lemma, candidates
        )

    def disambiguate_many(
        self,
        questions: Iterable[Mapping[str, Any]],
        lang: str | None = None,
        method: str = "fusion",
        **options: Unpack[Keywords],
    ) -> "list[Synsets]":
        """`disambiguate` for a dict of its arguments each, in batches. The first is `text` or `tokens`.

        >>> [senses[0].pos for senses in db.disambiguate_many([{"tokens": ["Dogs"], "word": 0, "pos": "v"}])]
        ['v']
        """
        return self._tagger(lang, method, options)[0].disambiguate_many(questions)

    def tag_json(
        self,
        texts: Sequence[str],
        lang: str | None = None,
        method: str = "fusion",
        **options: Unpack[Keywords],
    ) -> list[bytes]:
        """Each text's sentences as a JSON array. Short texts share an engine call."""
        return self._tagger(lang, method, options)[0].tag_json(texts)

    def text_language(self, text: str, lang: str | None = None) -> str:
        """`lang`, else the only loaded language, else English. Fails if a default is plainly wrong."""
        return Tagger(self, lang, Options()).text_language(text)

    def tag_table(
        self, table: Any, lang: str | None = None, method: str = "fusion", **options: Unpack[_TableKeywords]
    ) -> "pa.Table":
        """Tag a column of a pandas, Polars or Arrow table, or a lone column. Gives a row per tagged word.

        >>> db.tag_table({"id": [7], "text": ["The cat"]}).select(["doc", "pwn30"]).to_pylist()
        [{'doc': 7, 'pwn30': '02121620-n'}]
        """
        tagger, columns = self._tagger(lang, method, options, _TableKeywords)
        return tagger.tag_table(table, **columns)

    def tag_dask(
        self, frame: Any, lang: str | None = None, method: str = "fusion", **options: Unpack[_TableKeywords]
    ) -> Any:
        """`tag_table` for a Dask DataFrame: a lazy frame, whose partitions the workers read and tag."""
        tagger, columns = self._tagger(lang, method, options, _TableKeywords)
        return tagger.tag_dask(frame, **columns)

    def tag_files(
        self,
        *inputs: str | os.PathLike[str],
        lang: str | None = None,
        method: str = "fusion",
        **options: Unpack[RunKeywords],
    ) -> "Progress":
        """Do what `lexdb tag` does: tag files, folders, `-` or `text`, to `output` or standard output.

        `report` is told the progress at the start and after each batch, and `warn` all that is left out.
        """
        tagger, rest = self._tagger(lang, method, options, RunKeywords)
        return tagger.tag_files(*inputs, **rest)

    def _tagger(
        self, lang: str | None, method: str, keywords: Mapping[str, Any], taken: type = Keywords
    ) -> tuple[Tagger, dict[str, Any]]:
        """A tagger with those keywords that are its options, and the other keywords that the call takes."""
        if unknown := keywords.keys() - taken.__annotations__:
            names = ", ".join(["lang", "method", *taken.__annotations__])
            raise OptionError(f"There is no option {min(unknown)}. Choose from: {names}.")
        rest = dict(keywords)
        own = {name: rest.pop(name) for name in Keywords.__annotations__ if name in rest}
        return Tagger(self, lang, Options.of(method=method, **own), defines="definitions" not in own), rest
