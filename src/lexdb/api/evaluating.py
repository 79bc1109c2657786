"""Score methods against gold."""

from lexdb.api.base import Base


class Evaluating(Base):
    pass
