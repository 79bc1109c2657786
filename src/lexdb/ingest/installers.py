"""Where pip and uv look for packages, and how they get there."""

import ast
import os
import re
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import quote

from lexdb.errors import DownloadError

PYPI = "https://pypi.org/simple"
Settings = dict[str, Any]


@dataclass
class Installers:
    indexes: list[str] = field(default_factory=list)
    find_links: list[str] = field(default_factory=list)  # folders, or pages of links
    trusted_hosts: list[str] = field(default_factory=list)
    network: dict[str, str] = field(default_factory=dict)  # pip's proxy, cert, client-cert and timeout

    @classmethod
    def here(cls) -> "Installers":
        """The places of both together, since either may have installed lexdb."""
        pip = _pip_settings()
        found, defaults, extras, offline = cls(network=pip), [], [], False
        for settings in (pip, *_uv_settings()):
            defaults += _listed(settings, "default-index", "index-url")
            extras += _listed(settings, "extra-index-url")
            for index in settings.get("index", []):
                if not index.get("explicit"):
                    (defaults if index.get("default") else extras).append(_with_password(index))
            found.find_links += _listed(settings, "find-links")
            found.trusted_hosts += _listed(settings, "trusted-host", "allow-insecure-host", "insecure-host")
            offline |= str(settings.get("no-index")).lower() in ("1", "true", "yes", "on")
        if not offline:
            found.indexes = list(dict.fromkeys([*defaults, *extras] if defaults else [*extras, PYPI]))
        return found


def _listed(settings: Settings, *names: str) -> list[str]:
    values = (settings.get(name, []) for name in names)
    return [each for value in values for each in (value.split() if isinstance(value, str) else value)]


def _variables(prefix: str) -> dict[str, str]:
    names = (name for name in os.environ if name.startswith(prefix))
    return {name.removeprefix(prefix).lower().replace("_", "-"): os.environ[name] for name in names}


def _pip_settings() -> dict[str, str]:
    """What `pip config list` says, and the environment. One that uv made has no pip, so ask the path's."""
    listing = ""
    for pip in ([sys.executable, "-m", "pip"], [shutil.which("pip3") or shutil.which("pip") or ""]):
        if pip[0]:
            result = subprocess.run([*pip, "config", "list"], capture_output=True, text=True)
            if not result.returncode:
                listing = result.stdout
                break
    settings = {
        name: ast.literal_eval(value)
        for section in ("global", "install", "download")
        for name, value in re.findall(rf"^{section}\.([\w-]+)=(.*)$", listing, re.MULTILINE)
    }
    return settings | _variables("PIP_")


def _uv_settings() -> Iterator[Settings]:
    variables = _variables("UV_")
    # An index may have a name, as in UV_INDEX=ours=https://example.com/simple.
    yield variables | {
        "default-index": [],
        "index": [
            {"name": name, "url": url, "default": kind == "default-index"}
            for kind in ("default-index", "index")
            for name, url in re.findall(r"(?:([\w.-]+)=)?(\S+)", variables.get(kind, ""))
        ],
    }
    for path in _uv_files():
        try:
            settings = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        except ValueError as error:
            raise DownloadError(f"{path} may name a package index, but is not valid TOML: {error}") from error
        if path.name == "pyproject.toml":
            settings = settings.get("tool", {}).get("uv", {})
        yield from (settings, settings.get("pip", {}))


def _uv_files() -> list[Path]:
    if named := os.environ.get("UV_CONFIG_FILE"):
        return [Path(named)]
    if os.environ.get("UV_NO_CONFIG"):
        return []
    folders = Path.cwd(), *Path.cwd().parents
    if sys.platform == "win32":
        user, system = [os.environ.get("APPDATA", "")], [os.environ.get("PROGRAMDATA", "")]
    else:
        user = [os.environ.get("XDG_CONFIG_HOME") or "~/.config"]
        system = [*os.environ.get("XDG_CONFIG_DIRS", "/etc/xdg").split(":"), "/etc"]
    levels = [
        [folder / name for folder in folders for name in ("uv.toml", "pyproject.toml")],
        *([Path(folder, "uv/uv.toml").expanduser() for folder in level] for level in (user, system)),
    ]
    return [path for level in levels if (path := next(filter(os.path.isfile, level), None))]


def _with_password(index: Settings) -> str:
    """uv keeps a named index's user and password in the environment."""
    prefix = "UV_INDEX_" + re.sub(r"\W", "_", index.get("name", "").upper())
    user, password = (quote(os.environ.get(f"{prefix}_{part}", ""), "") for part in ("USERNAME", "PASSWORD"))
    url: str = index.get("url", "")
    return url.replace("://", f"://{user}:{password}@", 1) if user or password else url
