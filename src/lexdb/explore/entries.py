"""Senses laid out as a dictionary would, for a terminal."""

import textwrap
from collections.abc import Iterator
from typing import Any

from lexdb.corpus.readable import printable
from lexdb.explore.parts_of_speech import POS_NAMES

Sense = dict[str, Any]  # as Synset.to_dict gives it
# Beyond these, a brief entry only counts what it leaves out.
_LANGUAGES, _RELATED = 4, 8
_BOLD, _DIM = "\x1b[1m{}\x1b[0m", "\x1b[2m{}\x1b[0m"


def entries(senses: list[Sense], width: int | None, full: bool, colour: bool) -> str:
    bold, dim = (_BOLD, _DIM) if colour else ("{}", "{}")
    lines, word, number = [], None, 0
    for sense in senses:
        number += 1
        if word != (word := ((sense["lemma"] or "").lower(), sense["pos"])):
            heading = f"{sense['lemma'] or '(no word)'} ({POS_NAMES.get(sense['pos'], sense['pos'])})"
            said = dict.fromkeys(_pronounced(each) for each in sense["pronunciations"] if each["text"])
            lines += [f"{bold.format(printable(heading))} {printable(', '.join(said))}".rstrip()]
            number = 1
        summary = (
            f"{', '.join(sense['lemmas'].get(sense['lang'], ()))}: {sense['definition'] or '(no definition)'}"
        )
        lines += _wrapped(summary, width, f"{number:3}. ")
        names = [sense[name] for name in ("name", "pwn30", "ili", "sense_key")]
        names += [None if sense["pwn30"] else sense["synset"], f"({sense['lexicon']})"]
        lines += map(dim.format, _wrapped(" ".join(filter(None, dict.fromkeys(names))), width))
        for detail in _details(sense, full):
            lines += _wrapped(detail, width)
        lines.append("")
    return "\n".join(lines).rstrip()


def _pronounced(pronunciation: dict[str, Any]) -> str:
    text = ("[{}]" if pronunciation["phonemic"] is False else "/{}/").format(pronunciation["text"])
    return f"{text} ({pronunciation['variety']})" if pronunciation["variety"] else text


def _details(sense: Sense, full: bool) -> Iterator[str]:
    own = sense["lang"]
    yield from sense["definitions"].get(own, [])[1:]
    yield from (f'"{example}"' for example in sense["examples"].get(own, ()))
    others = {*sense["lemmas"], *sense["definitions"], *sense["examples"]} - {own}
    languages = sorted(others, key=lambda lang: (lang != "en", lang not in sense["definitions"], lang))
    for lang in languages[: None if full else _LANGUAGES]:
        definitions = [text for text in sense["definitions"].get(lang, ()) if text != sense["definition"]]
        examples = [f'"{example}"' for example in sense["examples"].get(lang, ())]
        texts = definitions + examples if full else definitions[:1] + examples[:1]
        yield f"[{lang}] " + ": ".join(
            filter(None, [", ".join(sense["lemmas"].get(lang, ())), "; ".join(texts)])
        )
    if not full and languages[_LANGUAGES:]:
        yield f"[{' '.join(languages[_LANGUAGES:])}] with --all"
    for type, targets in sense["relations"].items():
        words = list(dict.fromkeys(target["lemma"] or target["synset"] for target in targets))
        more = f" and {len(words) - _RELATED} more" if not full and words[_RELATED:] else ""
        yield f"{type.replace('_', ' ')}: {', '.join(words[: None if full else _RELATED])}{more}"


def _wrapped(text: str, width: int | None, start: str = " " * 5) -> list[str]:
    if width is None:
        return [start + printable(text)]
    return textwrap.wrap(printable(text), max(width, 30), initial_indent=start, subsequent_indent=" " * 7)
