"""The stored tables of the sources that are not wordnets."""


def create() -> None:
    pass
