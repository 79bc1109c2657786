"""The examples of a manual, and a shell to run them in."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

# Typed as `$ command`, which a backslash continues, with the output that the page shows below it.
_COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.+)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


def blocks(page, kind):
    return re.findall(rf"^```{kind}\n(.*?)^```", page, re.MULTILINE | re.DOTALL)


def commands(page):
    """Each command of the page's `console` blocks, and the output shown for it."""
    return [found for block in blocks(page, "console") for found in _COMMAND.findall(block)]


def is_shown(output, shown):
    """Spacing is free, and `...` stands for anything."""
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    return doctest.OutputChecker().check_output(shown, output, flags)


class Reader:
    """Someone who follows the manual in an empty folder, with today's lexdb and a database of their own."""

    def __init__(self, folder, database):
        self.folder = folder
        os.link(database, os.environ["LEXDB_DB"])

    def run(self, *command):
        """What a terminal would show. The command must succeed."""
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        result = subprocess.run(
            command,
            cwd=self.folder,
            env=os.environ | {"PATH": path},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
        )
        assert result.returncode == 0, f"{command[-1]}\n{result.stdout}{result.stderr}"
        return result.stdout or result.stderr

    def shell(self, command):
        return self.run("bash", "-o", "pipefail", "-c", command)

    def python(self, code):
        return self.run(sys.executable, "-c", code)
