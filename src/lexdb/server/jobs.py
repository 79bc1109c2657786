"""What the worker processes run."""

import io
from typing import Any

import lexdb
from lexdb.server.limits import Limits, Refusal

SAMPLE_TEXTS = 100  # of a request, to check its language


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
    tagged = iter(database.tag_json(sound, lang, **options))
    return [errors.get(index) or [next(tagged) for _ in texts] for index, texts in enumerate(requests)]


def sql(database: lexdb.Database, query: str, format: str | None, limit: int | None, limits: Limits) -> bytes:
    """The body of the answer. Rows are left out only where the caller's own `limit` says so."""
    from lexdb.explore.formats import as_json

    rows = min(limit or limits.sql_rows, limits.sql_rows)
    try:
        # DuckDB counts only its buffers, and it can say more than the watcher about what ran out.
        table = database.locked_sql(query, rows, limits.sql_result_mb, limits.sql_memory_mb // 2)
        if table.truncated and rows != limit:
            raise Refusal(400, f"The result passes the limit of {rows:,} rows. Add LIMIT and OFFSET.")
        if format:
            table.write(stream := io.BytesIO(), format)
            return stream.getvalue()
        return as_json({"columns": table.columns, "rows": table.to_dicts(), "truncated": table.truncated})
    except lexdb.LexdbError as error:
        raise Refusal(400, error.message.replace("run: lexdb sql --schema", "see /v1/schema")) from error
