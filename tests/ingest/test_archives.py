import bz2
import gzip
import io
import lzma
import tarfile
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexdb import LexdbError
from lexdb.ingest import unpacking


def zipped(data, name="inner/wn.tab"):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, data)
        archive.writestr("__MACOSX/._wn.tab", b"\0\5")
    return out.getvalue()


def tarred(data, name="inner/wn.tab"):
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w") as archive:
        member = tarfile.TarInfo(name)
        member.size = len(data)
        archive.addfile(member, io.BytesIO(data))
    return out.getvalue()


PACKERS = [
    gzip.compress,
    lzma.compress,
    bz2.compress,
    zipped,
    tarred,
    lambda data: lzma.compress(tarred(data)),
]


@pytest.mark.parametrize("pack", PACKERS)
def test_the_content_says_how_a_file_is_packed(read, write, tiny_it, pack):
    assert read(write("download", pack(tiny_it.read_bytes()))) == read(tiny_it)


@pytest.mark.parametrize("pack", PACKERS)
def test_a_cut_archive_is_refused(read, write, tiny_it, pack):
    packed = pack(tiny_it.read_bytes()).rstrip(b"\0")
    with pytest.raises(LexdbError, match="damaged or cut short"):
        read(write("cut", packed[:-30]))


@pytest.mark.parametrize("pack", [zipped, tarred])
def test_a_member_cannot_choose_where_it_is_written(write, tmp_path, pack):
    scratch = tmp_path / "deep" / "scratch"
    scratch.mkdir(parents=True)
    for name in ("../../out.tab", str(tmp_path / "out.tab")):
        [file] = unpacking.unpack(write("archive", pack(b"x", name)), "archive", scratch)
        assert scratch in file.path.resolve().parents
    assert not (tmp_path / "out.tab").exists()


def test_the_limits_of_size_depth_and_number(read, write, monkeypatch):
    monkeypatch.setattr(unpacking, "FREE_BYTES", 1 << 20)
    with pytest.raises(LexdbError, match="100 times its size"):
        read(write("big.gz", gzip.compress(bytes(2 << 20))))
    with pytest.raises(LexdbError, match="nested over 4 deep"):
        read(write("deep.zip", zipped(zipped(zipped(zipped(zipped(b"x")))))))
    monkeypatch.setattr(unpacking, "MAX_MEMBERS", 1)
    with pytest.raises(LexdbError, match="over 1 files"):
        read(write("many.zip", zipped(b"x")))


@settings(max_examples=300)
@given(data=st.data())
def test_a_damaged_file_is_read_or_refused_and_never_crashes(read, tmp_path_factory, tiny_en, tiny_it, data):
    content = data.draw(st.sampled_from([tiny_en, tiny_it])).read_bytes()
    content = bytearray(data.draw(st.sampled_from([bytes, bytes, gzip.compress, zipped, tarred]))(content))
    for place, noise in data.draw(st.lists(st.tuples(st.floats(0, 1), st.binary(max_size=3)), min_size=1)):
        start = int(place * len(content))
        content[start : start + 2] = noise
    path = tmp_path_factory.getbasetemp() / "damaged"
    path.write_bytes(content)
    try:
        sources = read(path)
    except LexdbError as error:
        assert "damaged" in str(error)  # the file is named
    else:
        assert len(sources) <= 1
