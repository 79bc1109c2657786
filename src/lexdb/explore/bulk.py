"""Look many words up at once."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexdb.corpus.piece import bounds
from lexdb.explore.finder import Finder, as_json, checked
from lexdb.store.sql import Connection, sql


def senses_table(finder: Finder, queries: Sequence[str], details: bool = False) -> pa.Table:
    """A row per query and sense. A query that is repeated is looked up once."""
    distinct = checked(queries)
    with finder.snapshot().cursor() as cursor:
        statement, parameters = finder.query(distinct)
        senses = cursor.sql(f"SELECT * EXCLUDE frames FROM ({statement})", params=parameters).to_arrow_table()
        if details:
            senses = _with_texts(cursor, senses)
    asked = pa.array(queries, pa.string())
    which = pc.index_in(asked, pa.array(distinct, pa.string())).to_numpy()
    starts = bounds(senses["index"].to_numpy(), len(distinct))
    sizes = np.diff(starts)[which]
    index = np.arange(len(asked)).repeat(sizes)
    rows = (starts[which] - (sizes.cumsum() - sizes))[index] + np.arange(len(index))
    return senses.take(rows).set_column(0, "index", [index]).add_column(1, "query", asked.take(index))


def _with_texts(cursor: Connection, senses: pa.Table) -> pa.Table:
    concepts = as_json(senses["concept"].unique().to_pylist())
    texts = cursor.sql(sql("explore/texts"), params={"concepts": concepts}).to_arrow_table()
    texts = texts.take(pc.index_in(senses["concept"], texts["concept"]))
    for name in texts.column_names[1:]:
        senses = senses.append_column(name, texts[name])
    return senses
