"""Parameters that several endpoints take."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, Field


def _language_only(tag: str) -> str:
    """lexdb ignores region and script, and the caches keyed on tags must not grow with every variant."""
    language, *rest = re.split("[-_]", tag.lower())
    return f"zh-{rest[0]}" if language == "zh" and rest and len(rest[0]) == 3 else language  # as in zh-yue


Name = Annotated[str, Field(max_length=200)]
Pos = Literal["n", "v", "a", "r"]
Lang = Annotated[
    str,
    Field(pattern=r"^[A-Za-z]{2,3}([-_][A-Za-z0-9]{1,8}){0,6}$", examples=["en"]),
    AfterValidator(_language_only),
]
