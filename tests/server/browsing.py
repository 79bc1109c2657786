import os
import shutil
from urllib.parse import urlencode

import pytest


def program(*names):
    if not (path := next(filter(None, map(shutil.which, names)), None)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not on PATH")
    return path


def visit(page, view, at="", **state):
    """Open a view of the usual server, or of the one that is `at`."""
    page.goto(f"{at and at.base_url}".rstrip("/") + f"/#/{view}?{urlencode(state)}")
