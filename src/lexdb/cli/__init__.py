"""The command line: a module per command."""

# Each is a module of this package with a function `command`.
COMMANDS = (
    "ingest",
    "list",
    "remove",
    "tag",
    "disambiguate",
    "search",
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
