"""The database as a running server sees it."""

import lexdb
from lexdb.server.limits import Refusal


class ReadOnly(lexdb.Database):
    def refresh(self, report: object = None) -> None:
        """Rebuilding would undo the other version's work, which it would then redo, without end."""
        raise Refusal(503, "Another version of lexdb has written the database. Restart lexdb serve.")
