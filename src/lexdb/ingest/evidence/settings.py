"""The options of an ingest that bear on vectors and corpora: their language, and their neighbours."""

import re

import pyarrow as pa

from lexdb.errors import InputError
from lexdb.ingest.source import Batch, File, Request
from lexdb.languages import language_tag

MAX_NEIGHBOURS = 1000
MAX_VOCABULARY = 2_000_000
SAMPLE_CHARACTERS = 5000
STATED_LANGUAGE = re.compile(r"""<corpus\b[^>]*\blang\s*=\s*["']([^"']+)""")


def language(file: File, request: Request) -> str:
    if stated := STATED_LANGUAGE.search(file.head):
        return language_tag(stated[1])
    if len(request.langs) > 1:
        raise InputError(f"{file.name} does not state its language. Ingest it alone, with one --lang.")
    return request.langs[0] if request.langs else request.default_lang


def check_settings(request: Request) -> None:
    if not 0 <= request.neighbours <= MAX_NEIGHBOURS:
        raise InputError(f"--neighbours must be from 0 to {MAX_NEIGHBOURS:,}, not {request.neighbours:,}.")
    if not 1 <= request.vocabulary <= MAX_VOCABULARY:
        raise InputError(f"--vocabulary must be from 1 to {MAX_VOCABULARY:,}, not {request.vocabulary:,}.")


def settings(request: Request, sample: str) -> Batch:
    row = {
        "neighbours": request.neighbours,
        "vocabulary": request.vocabulary,
        "sample": "" if request.langs else sample[:SAMPLE_CHARACTERS],
    }
    return "settings", pa.Table.from_pylist([row])
