"""What the worker processes run."""

import io
import json
import math
import re
from typing import Any

import orjson

import lexdb
from lexdb.server.limits import Limits, Refusal

SAMPLE_TEXTS = 100  # of a request, to check its language
_FLOATS = re.compile("float|double")


def tag(
    database: lexdb.Database, /, requests: list[list[str]], lang: str | None, **options: Any
) -> list[list[bytes] | Exception]:
    """For each request, its texts' sentences as JSON, or its own error, which leaves the others unharmed."""
    errors = {}
    for index, texts in enumerate(requests):
        try:
            database.text_language(" ".join(texts[:SAMPLE_TEXTS]), lang)
        except lexdb.LexdbError as error:
            errors[index] = error
    sound = [text for index, texts in enumerate(requests) if index not in errors for text in texts]
    tagged = iter(database.tag_json(sound, database.text_language("", lang), **options))
    return [errors.get(index) or [next(tagged) for _ in texts] for index, texts in enumerate(requests)]


def disambiguate(
    database: lexdb.Database, /, requests: list[list[str]], **options: Any
) -> list[list[bytes] | Exception]:
    """As `tag`, for questions in JSON. Only if one is bad are the requests answered singly, to find it."""
    from lexdb.api.disambiguating import as_rows

    try:
        asked = (json.loads(question) for questions in requests for question in questions)
        ranked = iter(database.disambiguate_many(asked, **options))
        return [[orjson.dumps({"senses": as_rows(next(ranked))}) for _ in each] for each in requests]
    except lexdb.LexdbError as error:
        if len(requests) == 1:
            return [error]
        return [disambiguate(database, [each], **options)[0] for each in requests]


def sql(database: lexdb.Database, query: str, format: str | None, limit: int | None, limits: Limits) -> bytes:
    """The body of the answer. Rows are left out only where the caller's own `limit` says so."""
    from lexdb.explore.formats import as_json
    from lexdb.explore.locked import run_locked

    rows = min(limit or limits.sql_rows, limits.sql_rows)
    # DuckDB counts only its buffers, and it stops a query more gently than the watcher does.
    sizes = rows, limits.sql_result_mb, limits.sql_memory_mb // 2
    try:
        table = run_locked(database.path, query, *sizes, threads=1, printed=format != "parquet")
        if table.truncated and rows != limit:
            raise Refusal(
                400,
                f"The result passes the limit of {rows:,} rows. Add LIMIT and OFFSET, "
                "or write it all to a file with: lexdb sql -o FILE QUERY",
            )
        if format:
            table.write(stream := io.BytesIO(), format)
            return stream.getvalue()
        found = table.to_dicts()
        for name in (field.name for field in table.to_arrow().schema if _FLOATS.search(str(field.type))):
            for row in found:
                row[name] = _with_infinities(row[name])
        return as_json({"columns": table.columns, "rows": found, "truncated": table.truncated})
    except lexdb.LexdbError as error:
        raise Refusal(400, error.message.replace("run: lexdb sql --schema", "see /v1/schema")) from error


def _with_infinities(value: object) -> object:
    """JSON has no number for inf or nan, and null would say that there is no value."""
    if isinstance(value, list):
        return [_with_infinities(each) for each in value]
    if isinstance(value, dict):
        return {key: _with_infinities(each) for key, each in value.items()}
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value
