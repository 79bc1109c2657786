"""The stages that candidates and fusion read."""

from lexdb.derive.stage import Stage

STAGES: tuple[Stage, ...] = ()
