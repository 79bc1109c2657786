"""The command line: a module per command."""

# Each is a module of this package with a function `command`.
COMMANDS = (
    "ingest",
    "list",
    "remove",
    "tag",
    "lookup",
    "coverage",
    "validate",
    "diff",
    "export",
    "sql",
    "similarity",
    "eval",
    "tune",
    "serve",
)
