"""A stage: derived tables that are built together, once per language."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from lexdb.store.sql import Connection, sql, sql_names

# The name of a statement in db/, or a function of the connection and language for what SQL cannot do.
Step = str | Callable[[Connection, str], None]


@dataclass(frozen=True)
class Stage:
    """The statements in `db/derive/<name>/`, which fill the schema `<name>_<lang>`.

    `inputs.sql` gives `(lang, fingerprint)` for each language that has the stage's data. The numbered
    statements then run in order, with the variable `lang` set, for the languages whose fingerprint changed.
    """

    name: str
    # Further steps, by the name of the statement that they follow.
    after: Mapping[str, list[Step]] = field(default_factory=dict)
    # Raise this when the functions among them change what they give.
    revision: int = 1

    @cached_property
    def steps(self) -> list[Step]:
        own = [name for name in sql_names(f"derive/{self.name}") if not name.endswith("/inputs")]
        return [step for name in own for step in (name, *self.after.get(name.rpartition("/")[2], ()))]

    @cached_property
    def recipe(self) -> str:
        names = [f"derive/{self.name}/inputs", *(step for step in self.steps if isinstance(step, str))]
        return hashlib.sha256(f"{self.revision}{''.join(map(sql, names))}".encode()).hexdigest()[:16]

    def build(self, connection: Connection, lang: str) -> None:
        for step in self.steps:
            if isinstance(step, str):
                connection.execute(sql(step))
            else:
                step(connection, lang)
