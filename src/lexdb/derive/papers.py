"""The stages that the papers' methods read."""

from lexdb.derive.stage import Stage

STAGES: tuple[Stage, ...] = ()
