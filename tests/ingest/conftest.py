"""Load small sources without the tagger's derived tables, which take most of an ingest's time."""

import pytest

from lexdb.ingest.loading import Loader
from lexdb.ingest.source import Request
from lexdb.ingest.updating import update_views
from lexdb.store.catalogue import delete_source, list_sources
from lexdb.store.snapshot import Snapshot
from lexdb.store.writing import scratch_folder, writing


class Store:
    def __init__(self, path):
        self.path = path

    def load(self, *sources, remove=(), **options):
        with writing(self.path) as connection:
            request = Request(named=tuple(map(str, sources)), **options)
            self.loader = Loader(connection, request, scratch_folder(self.path), lambda _: None)
            self.loader.load()
            for source in remove:
                delete_source(connection, source)
            update_views(connection)
        return self

    def cursor(self):
        return Snapshot(self.path).cursor()

    def rows(self, query):
        return self.cursor().execute(query).fetchall()

    def column(self, query):
        return [value for (value,) in self.rows(query)]

    def info(self, source):
        return next(info for info in list_sources(self.cursor()) if info.source == source)

    def content(self):
        views = "concepts ancestors synsets senses forms glosses examples relations sense_relations"
        cursor = self.cursor()
        return {view: cursor.execute(f"FROM {view} ORDER BY ALL").fetchall() for view in views.split()}


@pytest.fixture
def new_store(tmp_path):
    return lambda name: Store(tmp_path / f"{name}.duckdb")


@pytest.fixture
def store(new_store):
    return new_store("store")


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def lmf(write):
    """Write a WN-LMF file of one lexicon, whose body starts on line 2."""

    def lmf(body, id="t", name=None, lang="en", label="Test", extends=None):
        tag = "LexiconExtension" if extends else "Lexicon"
        base = f'<Extends ref="{extends}" version="1"/>' if extends else ""
        start = f'<LexicalResource><{tag} id="{id}" label="{label}" language="{lang}" version="1">{base}\n'
        return write(name or f"{id}.xml", f"{start}{body}\n</{tag}></LexicalResource>")

    return lmf


@pytest.fixture(scope="session")
def tiny_en(request):
    return request.config.rootpath / "tests/fixtures/tiny-en.xml"


@pytest.fixture(scope="session")
def tiny_it(tiny_en):
    return tiny_en.with_name("tiny-it.tab")


@pytest.fixture(scope="session")
def read(tmp_path_factory):
    """What the readers give for a file, without a database, line numbers or exact spellings."""
    from lexdb.ingest.formats import recognise
    from lexdb.ingest.unpacking import unpack

    scratch = tmp_path_factory.mktemp("scratch")

    def read(path, **options):
        request, result = Request(**options), {}
        for format, files in recognise(unpack(path, path.name, scratch), request)[0]:
            for source in format.read(files, request):
                tables = result[source.id] = {}
                for table, batch in source.batches:
                    kept = [name for name in batch.column_names if name not in ("line", "attributes")]
                    rows = batch.select(kept).to_pylist()
                    tables.setdefault(table, []).extend(rows)
        return result

    return read


@pytest.fixture(scope="session")
def store_at():
    return Store
