"""The database as a running server sees it."""

import gc

import lexdb
from lexdb.server.limits import Refusal
from lexdb.store.snapshot import Snapshot


class ReadOnly(lexdb.Database):
    _served: Snapshot | None = None

    def snapshot(self) -> Snapshot:
        newest = super().snapshot()
        if newest is not self._served:
            self._served = newest
            gc.collect()  # the last version's vocabularies are in cycles, and full collections are rare
        return newest

    def refresh(self, report: object = None) -> None:
        """Rebuilding would undo the other version's work, which it would then redo, without end."""
        raise Refusal(503, "Another version of lexdb has written the database. Restart lexdb serve.")
