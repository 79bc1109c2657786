"""Load, list and remove sources."""

from lexdb.api.base import Base


class Sources(Base):
    pass
