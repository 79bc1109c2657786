"""Look words up, measure coverage and similarity, and run SQL."""

from lexdb.api.base import Base


class Exploring(Base):
    pass
