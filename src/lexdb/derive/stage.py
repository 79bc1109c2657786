"""A stage: derived tables that are built together, and the recipe that they are built by."""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib import import_module
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from lexdb.store.built import Built, schema
from lexdb.store.sql import Connection, sql, sql_names, without_comments
from lexdb.store.statements import Workspace, statement
from lexdb.store.writing import Report

_DOCSTRING = re.compile(r':\n\s*""".*?"""', re.DOTALL)
_COMMENT = re.compile(r"# (?<!\S# ).*")
ALL_LANGUAGES = "mul"


class Build(NamedTuple):
    """One part of a stage, as a row of `derived.builds`."""

    lang: str
    fingerprint: str  # of the stage's recipe, and of the data that the part is built from
    source: str | None = None  # None if the part is a language's, and so has the schema `<stage>_<lang>`


class Python(NamedTuple):
    """A step that SQL cannot do: a function of the connection and the language, which may yield its progress.

    It is imported only to run, so that reading the database does not pay for it.
    """

    module: str
    function: str


# The name of a statement in db/, or a function.
Step = str | Python


@dataclass(frozen=True)
class Stage:
    """The statements in `db/derive/<name>/`, which fill the schema `<name>_<lang>`.

    `inputs.sql` gives `(lang, fingerprint)` for each language that has the stage's data. The numbered
    statements then run in order, with the variable `lang` set, for the languages whose fingerprint changed.
    """

    name: str
    # Further steps, by the name of the statement that they follow.
    after: Mapping[str, list[Step]] = field(default_factory=dict)
    # The files that its Python steps rely on besides their own modules, as patterns under lexdb/.
    files: Sequence[str] = ()

    @cached_property
    def recipe(self) -> str:
        """A digest of all the code and shipped data that decide what it builds. Comments do not count."""
        parts = [*self.code(), *(digest for pattern in self.files for digest in _digests(pattern))]
        return hashlib.sha256("".join(parts).encode()).hexdigest()[:16]

    def code(self) -> Iterator[str]:
        for step in [f"derive/{self.name}/inputs", *self._steps()]:
            if isinstance(step, str):
                resolved = statement(sql(step), ALL_LANGUAGES)
                yield from map(without_comments, [*dict(resolved.tables).values(), resolved.text])
            else:
                yield from (step.function, *_digests(f"{step.module.replace('.', '/')}.py"))

    def inputs(self, connection: Connection) -> Iterable[Build]:
        return [Build(*row) for row in connection.execute(sql(f"derive/{self.name}/inputs")).fetchall()]

    def drop(self, connection: Connection, part: Build) -> None:
        connection.execute(f"DROP SCHEMA IF EXISTS {schema(self.name, part.lang)} CASCADE")

    def build(self, connection: Connection, part: Build, report: Report) -> None:
        connection.execute(f"CREATE SCHEMA {schema(self.name, part.lang)}")
        # A cursor of its own takes the stage's temporary tables and settings away with it.
        with connection.cursor() as cursor:
            cursor.execute("USE lexdb").execute("SET VARIABLE lang = ?", [part.lang])
            Built(cursor).use(cursor, part.lang, first=self.name)
            workspace = Workspace(cursor)
            for step in self._steps():
                if isinstance(step, str):
                    workspace.run(statement(sql(step), part.lang))
                    continue
                function: Callable[..., Iterable[str] | None]
                function = getattr(import_module(f"lexdb.{step.module}"), step.function)
                for progress in function(cursor, part.lang) or ():
                    report(progress)

    def _steps(self) -> list[Step]:
        own = [name for name in sql_names(f"derive/{self.name}") if not name.endswith("/inputs")]
        return [step for name in own for step in (name, *self.after.get(name.rpartition("/")[2], ()))]


class WholeStage(Stage):
    """One that is made once for the whole file, and again only when its recipe changes."""

    def inputs(self, connection: Connection) -> Iterable[Build]:
        return [Build(ALL_LANGUAGES, "", "")]


def sql_under(folder: str) -> Iterator[str]:
    """Every statement in a folder of db/ and below it, without comments."""
    root = Path(str(files("lexdb.db")))
    for path in sorted((root / folder).rglob("*.sql")):
        yield without_comments(sql(path.relative_to(root).with_suffix("").as_posix()))


@cache
def _digests(pattern: str) -> list[str]:
    package = "lexdb.db" if pattern.startswith("db/") else "lexdb"  # apart in a checkout
    paths = sorted(Path(str(files(package))).glob(pattern.removeprefix("db/")))
    if not paths:
        raise FileNotFoundError(f"lexdb/{pattern}")
    return [hashlib.sha256(_essence(path)).hexdigest() for path in paths]


def _essence(path: Path) -> bytes:
    if path.suffix in (".npz", ".parquet"):  # large, but they end with their parts' checksums or sizes
        with path.open("rb") as file:
            file.seek(max(path.stat().st_size - 4096, 0))
            return file.read()
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".py":
        text = _COMMENT.sub("", _DOCSTRING.sub(":", f":\n{text}"))
    return without_comments(text).encode()
