"""Resolve the names of senses to concepts."""

import json
import re

from lexdb.store.pwn30 import pwn30_ili
from lexdb.store.sql import Connection, sql

OFFSET = re.compile(r"(\d{8})-?([nvars])")
ILI = re.compile(r"i([1-9]\d{0,8})")
NLTK_NAME = re.compile(r"(.+)\.([nvars])\.(\d{1,4})")
MARKER = re.compile(r"\((?:a|p|ip)\)(?=:\d*$)")
SATELLITE_AS_HEAD = re.compile(r"%3(?=:\d+:\d+:[^:])")


def plain_sense_key(key: str) -> str:
    """A sense key as index.sense spells it: lower case, no `(a)` on the head word, `%5` for a satellite."""
    key = key.lower().replace(" ", "_")
    return key if key.endswith("::") else SATELLITE_AS_HEAD.sub("%5", MARKER.sub("", key))


def concepts_named(cursor: Connection, names: list[str]) -> dict[str, list[int]]:
    """The concepts of each name that has any, likeliest first.

    A name is a WordNet 3.0 offset, an ILI, a sense key, NLTK's `dog.n.01`, or a synset's or sense's own id.
    Offsets and ILIs resolve whether or not a loaded wordnet has the concept.
    """
    found: dict[str, list[int]] = {}
    asked: dict[str, list[dict[str, object]]] = {"keys": [], "nltk": [], "ids": []}
    for name in dict.fromkeys(names):
        plain = name.strip().lower()
        if (offset := OFFSET.fullmatch(plain)) and (ili := pwn30_ili("-".join(offset.groups()))):
            found[name] = [ili]
        elif number := ILI.fullmatch(plain):
            found[name] = [int(number[1])]
        elif "%" in name:
            asked["keys"].append({"name": name, "sense_key": plain_sense_key(plain)})
        elif nltk := NLTK_NAME.fullmatch(plain):
            key, pos, rank = nltk.groups()
            asked["nltk"].append({"name": name, "key": key.replace("_", " "), "pos": pos, "rank": int(rank)})
    for kind in asked:
        rows = asked[kind] if kind != "ids" else [{"name": name} for name in set(names) - set(found)]
        if rows:
            found |= cursor.execute(sql(f"names/{kind}"), {"rows": json.dumps(rows)}).fetchall()
    return found
