"""Settings of the whole process that are worth much time, but that a library must not make for its host."""

import atexit
import ctypes
import gc
import os
import sys

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8  # from malloc.h
_DUCKDB_KEEPS_MEMORY = "DUCKDB_JE_MALLOC_CONF", "dirty_decay_ms:10000"  # for ten seconds after it is freed


class _NoPandas:
    """Arrow and DuckDB import pandas wherever it is installed, only to see that their input is no frame."""

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name=name)


def start_quickly(needs_pandas: bool) -> None:
    if not needs_pandas:
        sys.meta_path.insert(0, _NoPandas())
    gc.set_threshold(1_000_000)  # almost nothing here has cycles, and looking for them slows start-up
    atexit.register(gc.freeze)  # and exit


def prepare_for_batches() -> None:
    """Call before NumPy, Arrow and DuckDB load."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the workers have the cores
    sys.setswitchinterval(0.0005)  # a thread that loads or reads results needs Python often, and briefly
    # Allocators would hand each batch's memory back to the system, and fault it in again for the next.
    os.environ.setdefault(*_DUCKDB_KEEPS_MEMORY)
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
        mallopt(_M_TRIM_THRESHOLD, 256 << 20)
        mallopt(_M_MMAP_THRESHOLD, 32 << 20)
        mallopt(_M_ARENA_MAX, 1)  # so that one thread reuses what another freed


def prepare_for_short_calls() -> None:
    """For the processes that this one starts. A fifth of DuckDB's planning is malloc, on small objects."""
    os.environ.setdefault(*_DUCKDB_KEEPS_MEMORY)
    os.environ.setdefault("GLIBC_TUNABLES", "glibc.malloc.tcache_count=1000")
