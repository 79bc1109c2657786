"""Show the steps of a write on standard error."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def steps() -> Iterator[Callable[[str], None]]:
    """A function to call as each step starts: a moving bar on a terminal, and elsewhere only waits."""
    if not sys.stderr.isatty():
        yield lambda step: print(step, file=sys.stderr) if step.startswith("Waiting") else None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    columns = BarColumn(20), TimeElapsedColumn(), TextColumn("{task.description}", markup=False)
    with Progress(*columns, console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task("Starting", total=None)

        def show(step: str) -> None:
            percent = re.search(r", (\d+)%$", step)
            progress.tasks[0].total = 101 if percent else None  # at its total, the bar's clock would stop
            progress.update(task, description=step, completed=int(percent[1]) if percent else 0)

        yield show
