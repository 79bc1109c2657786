"""A stage: derived tables that are built together, once per language."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from lexdb.store.sql import Connection, sql, sql_names


@dataclass(frozen=True)
class Stage:
    """The statements in `db/derive/<name>/`, which fill the schema `<name>_<lang>`.

    `inputs.sql` gives `(lang, fingerprint)` for each language that has the stage's data. The numbered
    statements then run in order, with the variable `lang` set, for the languages whose fingerprint changed.
    """

    name: str
    # What SQL cannot do: a function to call, with the language, before the statement of that name.
    before: Mapping[str, Callable[[Connection, str], None]] = field(default_factory=dict)
    # Raise this when those functions change what they give.
    revision: int = 1

    @property
    def statements(self) -> list[str]:
        return [name for name in sql_names(f"derive/{self.name}") if not name.endswith("/inputs")]

    @property
    def recipe(self) -> str:
        text = "".join(map(sql, sql_names(f"derive/{self.name}")))
        return hashlib.sha256(f"{self.revision}{text}".encode()).hexdigest()

    def build(self, connection: Connection, lang: str) -> None:
        for statement in self.statements:
            if prepare := self.before.get(statement.rpartition("/")[2]):
                prepare(connection, lang)
            connection.execute(sql(statement))
