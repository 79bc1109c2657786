"""The methods of Petrolito, and of Guo and Diab."""

from lexdb.wsd.method import Method

METHODS: dict[str, type[Method]] = {}
