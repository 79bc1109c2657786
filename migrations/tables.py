"""What every stored table has in common."""

from typing import Any

import sqlalchemy as sa
from alembic import op


def stored_table(name: str, /, **columns: Any) -> None:
    """Create `stored.<name>`. Its first column is `source`, by which a source's rows are replaced.

    There are no keys: DuckDB's would block bulk replacement, so integrity is checked by queries.
    """
    op.create_table(
        name,
        sa.Column("source", sa.Text, nullable=False),
        *(sa.Column(column, type_) for column, type_ in columns.items()),
        schema="stored",
    )
