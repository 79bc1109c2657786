"""Which derived tables a database holds, and how SQL finds them."""

from lexdb.store.snapshot import Snapshot
from lexdb.store.sql import Connection, identifier, literal


def schema(stage: str, lang: str) -> str:
    return identifier(f"{stage}_{lang}")


class Built:
    def __init__(self, cursor: Connection) -> None:
        query = "SELECT stage, lang FROM derived.builds WHERE of_source IS NULL ORDER BY ALL"
        self._built = cursor.execute(query).fetchall()

    @classmethod
    def of(cls, snapshot: Snapshot) -> "Built":
        def read() -> Built:
            with snapshot.cursor() as cursor:
                return cls(cursor)

        return snapshot.cached("built", read)

    def has(self, stage: str, lang: str) -> bool:
        return (stage, lang) in self._built

    def languages(self, stage: str) -> list[str]:
        return [lang for name, lang in self._built if name == stage]

    def use(self, cursor: Connection, lang: str, first: str) -> None:
        """Let SQL name this language's tables without their schemas. New tables go to the `first` stage's."""
        stages = [first, *(name for name, other in self._built if other == lang and name != first)]
        path = ",".join([*(schema(stage, lang) for stage in stages), "main"])
        cursor.execute(f"SET search_path = {literal(path)}")
