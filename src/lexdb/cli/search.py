"""lexdb search"""

import inspect
import io
import sys
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, cast

from typer import Argument, Option

import lexdb
from lexdb.api.searching import THRESHOLD
from lexdb.cli import tag
from lexdb.cli.process import prepare_for_batches
from lexdb.wsd.options import parse_settings

if TYPE_CHECKING:
    from lexdb.batch.output import Progress

_SENSES_SHOWN = 12


def command(
    query: Annotated[
        str, Argument(help="A sense name such as vehicle.n.01, or a word of any loaded language.")
    ],
    query_lang: Annotated[
        str | None, Option(help="The query's language. Default: the text's, else any that has the word.")
    ] = None,
    pos: Annotated[str | None, Option(help="The query's part of speech: n, v, a or r.")] = None,
    threshold: Annotated[
        float, Option(help="The least summed confidence of a word's senses under the query.")
    ] = THRESHOLD,
    exact: Annotated[bool, Option("--exact", help="Match the concept alone, not its kinds.")] = False,
    count: Annotated[bool, Option("--count", help="Print how often each concept matched.")] = False,
    **options: Any,
) -> None:
    """Find the sentences that mention a meaning, or any kind of it."""
    prepare_for_batches()
    database = lexdb.open(options.pop("db"), threads=1)
    options["settings"] = parse_settings(options["settings"])
    senses = database.query_senses(query, query_lang or options["lang"], pos, is_text_lang=not query_lang)
    if len(senses) > 1:
        tag.say(f"{query!r} has {len(senses)} senses, and all count. To search for one, give its name:")
        for line in _described(senses[:_SENSES_SHOWN]):
            tag.say(line)
        if senses[_SENSES_SHOWN:]:
            tag.say(f"  and {len(senses) - _SENSES_SHOWN} more, which lexdb lookup shows")
    elif query != senses[0].name():
        tag.say(f"Searching for {_described(senses)[0].strip()}")
    search = partial(database.search, senses, exact=exact, threshold=threshold)
    done = _count(database, search, options) if count else tag.run_over_files(search, **options)
    if not count and options["output"] and str(options["output"]) != "-":
        tag.say(f"Found {done.matches:,} matches, and wrote {options['output']}.")
    if done.skipped:
        tag.say(f"Records skipped: {done.skipped:,}.")


def _count(database: lexdb.Database, search: Callable[..., Any], options: dict[str, Any]) -> "Progress":
    from lexdb.explore.finder import Finder
    from lexdb.search.matches import Tally, count_table

    if options["output"] or options["resume"]:
        raise lexdb.OptionError("--count prints its table. Leave -o and --resume out, and redirect it.")
    tally, format = Tally(), options["format"] or "table"
    counts = partial(count_table, Finder(database.snapshot), tally.counts)
    counts().write(io.BytesIO(), format)  # a bad format is an error now, and not after the search
    options.update(output=tally, format="jsonl")
    done = tag.run_over_files(search, **options)
    counts().write(sys.stdout.buffer, format)
    return done


def _described(senses: Any) -> list[str]:
    from lexdb.corpus.readable import printable

    return [
        "  " + printable(f"{sense.name()} ({sense.lang} {sense.lemma}): {sense.definition()}")
        for sense in senses
    ]


# It takes all the arguments of `tag`, after its own.
_query, *_own, _ = inspect.signature(command).parameters.values()
_all = [_query, *inspect.signature(tag.command).parameters.values()]
_all += [each.replace(kind=inspect.Parameter.KEYWORD_ONLY) for each in _own]
cast(Any, command).__signature__ = inspect.Signature(_all)
command.__annotations__ = {each.name: each.annotation for each in _all}
