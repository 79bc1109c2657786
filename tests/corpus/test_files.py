import bz2
import gzip
import io
import lzma

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexdb import LexdbError, files


def read(data, encoding=None):
    return "".join(files.read_text(files.open_bytes(io.BytesIO(data)), "f", encoding))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_byte_order_mark_decides(encoding):
    assert read("perché\n".encode(encoding)) == "perché\n"


def test_an_old_code_page_must_be_named():
    data = b"a\n" * 50_000 + "perché\n".encode("cp1252")
    with pytest.raises(LexdbError, match=r"f, line 50001.*encoding="):
        read(data)
    assert read(data, "windows-1252").endswith("perché\n")
    with pytest.raises(LexdbError, match="Unknown encoding="):
        read(data, "klingon")


def test_utf16_without_its_mark_is_not_taken_for_utf8():
    with pytest.raises(LexdbError, match='encoding="utf-16le"'):
        read("plain".encode("utf-16-le"))


@pytest.mark.parametrize("compress", [gzip.compress, bz2.compress, lzma.compress])
def test_compressed_files_are_read_whole_or_refused(compress):
    text = " ".join(map(str, range(5000)))
    data = compress(text.encode())
    assert read(data) == text
    for damaged in (data[:-20], data[:50] + bytes(30) + data[80:]):
        with pytest.raises(LexdbError, match=r"^f\b"):
            read(damaged)


@given(st.lists(st.text("a\r\n\u2028", max_size=4)))
def test_lines_do_not_depend_on_chunks(chunks):
    text = "".join(chunks)
    assert list(files.Lines(chunks, "f")) == io.StringIO(text, newline="").readlines()
    assert "".join(files.with_plain_line_ends(chunks)) == text.replace("\r\n", "\n").replace("\r", "\n")


def test_an_endless_line_is_refused():
    with pytest.raises(LexdbError, match="longer than the limit"):
        list(files.Lines(iter(lambda: "x" * files.CHUNK_BYTES, None), "f"))
