"""Tag texts and corpora."""

from lexdb.api.base import Base


class Tagging(Base):
    pass
