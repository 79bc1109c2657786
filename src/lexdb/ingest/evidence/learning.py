"""Learn from a source of plain text: its content words, and word2vec on their lemmas and parts of speech."""

import logging
import tempfile
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.util import find_spec
from itertools import groupby, islice
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexdb.corpus import passages
from lexdb.corpus.piece import Document, Passage, bounds, grouped, whole
from lexdb.errors import InputError
from lexdb.ingest.analysing import FOLDER, insert
from lexdb.ingest.evidence.neighbours import vector_rows
from lexdb.store.sql import Connection, sql
from lexdb.store.writing import Report
from lexdb.text.analyser import Analyser
from lexdb.text.vocabulary import Vocabulary

MAX_DOMAIN_WORDS = 5_000_000  # rows kept for a source; word2vec reads all its text
BATCH_CHARACTERS = 1 << 20
BATCH_SENTENCES = 8192
# A narrow window finds words that can stand in one another's place. One worker makes the result repeatable.
WORD2VEC = {"vector_size": 100, "window": 2, "sg": 1, "seed": 1, "workers": 1}
# A small text is read more often, and its rarer words are kept.
TRAINING_WORDS, MIN_EPOCHS, MAX_EPOCHS = 5_000_000, 3, 20
SMALL_WORDS = 100_000


def analyser_for(connection: Connection, lang: str) -> Analyser:
    return Analyser(Vocabulary(connection, lang))


def learn(connection: Connection, source: str, lang: str, report: Report) -> None:
    sentences = kept = total = 0
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "sentences.txt")
        with path.open("w", encoding="utf-8") as file:
            for words in _words(connection, source, analyser_for(connection, lang)):
                words = words.set_column(0, "sentence", pc.add(words["sentence"], sentences))
                content = words.filter(words["pos"].is_valid())[: MAX_DOMAIN_WORDS - kept]
                insert(connection, "domain_words", source, content)
                file.writelines(_lines(words, sentences))
                sentences, kept, total = (
                    words["sentence"][-1].as_py() + 1,
                    kept + len(content),
                    total + len(words),
                )
        if not total:
            raise InputError(f"{source} has no words to learn from. Check the file, and --column.")
        if find_spec("gensim"):
            report(f"Training vectors on {source}")
            _train(connection, source, path, total)
        else:
            _put_off_training(connection, source)


def _put_off_training(connection: Connection, source: str) -> None:
    """A file that holds a text must open where gensim is missing. Its next write counts this as stale."""
    logging.getLogger("lexdb").warning(
        "The vectors of %s are not trained again: this Python lacks gensim.", source
    )
    query = "UPDATE derived.builds SET fingerprint = fingerprint || ':untrained' WHERE of_source = ?"
    connection.execute(query, [source])


def _words(connection: Connection, source: str, analyser: Analyser) -> Iterator[pa.Table]:
    """Batches of words, without punctuation. A content word of unknown class takes its commonest."""

    @cache
    def commonest(text: str) -> str:
        return next((pos for _, pos in analyser.vocabulary.lemmas(text)), "?")

    for tokens in _tokens(connection, source, analyser):
        sentence, forms = tokens["sentence"].to_numpy(), whole(tokens["text"]).dictionary_encode()
        guessed = pa.array(map(commonest, forms.dictionary.to_pylist()), pa.string()).take(forms.indices)
        columns = {
            "sentence": sentence - sentence[:1].sum(),
            "position": np.arange(len(tokens)) - sentence.searchsorted(sentence),
            "key": tokens["key"],
            "pos": pc.if_else(pc.equal(tokens["pos"], "?"), guessed, tokens["pos"]),
        }
        if words := pa.table(columns).filter(pc.not_equal(tokens["upos"], "PUNCT").fill_null(True)):
            yield words


def _tokens(connection: Connection, source: str, analyser: Analyser) -> Iterator[pa.Table]:
    [(last,)] = connection.execute(
        "SELECT max(sentence) FROM stored.tokens WHERE source = ?", [source]
    ).fetchall()
    for first in range(0, 0 if last is None else last + 1, BATCH_SENTENCES):
        parameters = {"source": source, "first": first, "last": first + BATCH_SENTENCES - 1}
        yield analyser.complete(
            connection.sql(sql(f"{FOLDER}/sentences"), params=parameters).to_arrow_table()
        )
    parts = (
        part
        for doc, rows in groupby(_passages(connection, source), key=lambda row: row[0])
        for part in passages.passages(Document(source, (text for _, text in rows)), analyser)
    )
    while batch := list(_enough(parts)):
        yield passages.analyse(batch, analyser).tokens


def _passages(connection: Connection, source: str) -> Iterator[tuple[int, str]]:
    with connection.cursor() as cursor:
        cursor.execute("USE lexdb").execute(sql(f"{FOLDER}/passages"), {"source": source})
        while rows := cursor.fetchmany(256):
            yield from rows


def _enough(parts: Iterable[Passage]) -> Iterator[Passage]:
    size = 0
    for part in islice(parts, BATCH_SENTENCES):
        yield part
        if (size := size + len(part.text)) > BATCH_CHARACTERS:
            return


def _lines(words: pa.Table, first: int) -> Iterator[str]:
    """A line for each sentence, of words such as `take_place|v`, and `the|` for function words."""
    names = pc.binary_join_element_wise(
        pc.replace_substring(words["key"], " ", "_"), words["pos"].fill_null(""), "|"
    )
    sentence = words["sentence"].to_numpy() - first
    lines = pc.binary_join(grouped(whole(names), bounds(sentence, sentence[-1] + 1)), " ")
    return (f"{line}\n" for line in lines.to_pylist())


def _train(connection: Connection, source: str, path: Path, words: int) -> None:
    from gensim.models.word2vec import LineSentence, Word2Vec

    query = "SELECT neighbours, vocabulary FROM stored.settings WHERE source = ?"
    [(neighbours, vocabulary)] = connection.execute(query, [source]).fetchall()
    epochs = min(max(TRAINING_WORDS // words, MIN_EPOCHS), MAX_EPOCHS)
    model = Word2Vec(
        LineSentence(str(path)), min_count=1 if words < SMALL_WORDS else 3, epochs=epochs, **WORD2VEC
    )
    names = [name for name in model.wv.index_to_key if not name.endswith("|")][:vocabulary]
    lemmas = [(name[:-2].replace("_", " "), None if name[-1] == "?" else name[-1]) for name in names]
    connection.execute("DELETE FROM analysed.vectors WHERE source = ?", [source])
    for rows in vector_rows(lemmas, model.wv[names], neighbours) if names else ():
        insert(connection, "vectors", source, rows)
