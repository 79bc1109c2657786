"""Fit the weights of fusion."""

from lexdb.api.base import Base


class Tuning(Base):
    pass
