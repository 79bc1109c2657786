"""Write CSV and TSV that spreadsheets open safely."""

import pyarrow as pa
import pyarrow.compute as pc

from lexdb.corpus.piece import concatenated, whole
from lexdb.corpus.values import as_text, from_arrow

DELIMITERS = {"tsv": "\t", "csv": ","}
# What a spreadsheet would run as a formula.
_FORMULA = r"^(\s*[=+\-@＝＋－＠]|[\t\r\n])"


def delimited(table: pa.Table, delimiter: str, header: bool = True) -> bytes:
    """The table as lines of text. Text that would run as a formula gets a `'` before it."""
    names = pa.table([[name] for name in table.column_names], names=table.column_names)
    return b"".join(_lines(rows, delimiter) for rows in ([names, table] if header else [table]))


def _lines(table: pa.Table, delimiter: str) -> bytes:
    cells = [_cells(whole(column)) for column in table.columns]
    lines = pc.binary_join_element_wise(*cells, delimiter, null_handling="replace")
    return concatenated(pc.binary_join_element_wise(lines, "\n", ""))


def _cells(column: pa.Array) -> pa.Array:
    if (
        pa.types.is_integer(column.type)
        or pa.types.is_floating(column.type)
        or pa.types.is_decimal(column.type)
    ):
        return column.cast(pa.string())
    if column.type not in (pa.string(), pa.dictionary(pa.int32(), pa.string())):
        column = pa.array(map(as_text, from_arrow(column)), pa.string())
    encoded = column.dictionary_encode()
    texts = pc.replace_substring_regex(encoded.dictionary, _FORMULA, r"'\0", max_replacements=1)
    quoted = pc.binary_join_element_wise('"', pc.replace_substring(texts, '"', '""'), '"', "")
    # Whichever delimiter the spreadsheet assumes, a cell must not be split into a formula.
    return pc.if_else(pc.match_substring_regex(texts, r'[",;\t\r\n]'), quoted, texts).take(encoded.indices)
