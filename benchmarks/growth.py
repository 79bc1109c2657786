"""How `validate`, `export` and `diff` grow with a wordnet, and how soon input past a limit is refused."""

import argparse
import gzip
import resource
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import lexdb
from benchmarks.harness import print_table
from lexdb.derive.concepts import MAX_HYPERNYM_DEPTH
from lexdb.files import MAX_LINE_CHARACTERS
from lexdb.ingest.xml import MAX_TAG_CHARACTERS


def edition(id: str, size: int, hyponyms: int = 6, revised: bool = False) -> Iterator[str]:
    """A tree of synsets as WN-LMF. Each has two words, and a revision rewords every tenth gloss."""
    yield f'<LexicalResource><Lexicon id="{id}" label="{id}" language="eo" email="e" license="l">\n'
    for n in range(size):
        senses = (f'<Sense id="{id}-{n}-{m}" synset="{id}-{m}"/>' for m in (n, (n + 1) % size))
        yield f'<LexicalEntry id="{id}-w{n}"><Lemma writtenForm="vorto{n}" partOfSpeech="n"/>'
        yield f"{''.join(senses)}</LexicalEntry>\n"
    for n in range(size):
        links = [("hypernym", (n - 1) // hyponyms)] if n else []
        links += [("hyponym", m) for m in range(n * hyponyms + 1, min((n + 1) * hyponyms + 1, size))]
        yield f'<Synset id="{id}-{n}" ili="i{200_000 + n}" partOfSpeech="n">'
        yield f"<Definition>{'nova' if revised and not n % 10 else 'la'} difino {n}</Definition>"
        yield from (f'<SynsetRelation relType="{type}" target="{id}-{m}"/>' for type, m in links)
        yield f"<Example>ekzemplo {n}</Example></Synset>\n"
    yield "</Lexicon></LexicalResource>\n"


def write(path: Path, text: Iterator[str]) -> Path:
    path.write_text("".join(text), "utf-8")
    return path


def cpu_time() -> float:
    """With that of the second process that reads a large file."""
    return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def seconds(call: Callable[[], object]) -> float:
    """CPU time, and the less of two calls. Start-up and a second core would both flatter the growth."""
    times = []
    for _ in range(2):
        start = cpu_time()
        call()
        times.append(cpu_time() - start)
    return min(times)


def times_at(size: int, folder: Path) -> dict[str, float]:
    old = write(folder / "old.xml", edition("old", size))
    new = write(folder / "new.xml", edition("new", size, revised=True))
    with lexdb.open(folder / f"{size}.duckdb") as db:
        db.ingest(old, new)
        return {
            "validate": seconds(lambda: lexdb.open(folder / "none").validate(old)),
            "export": seconds(lambda: db.export("old", folder / "out.xml")),
            "diff": seconds(lambda: db.diff("old", "new")),
        }


def growth(size: int, folder: Path) -> None:
    once, ten_times = times_at(size, folder), times_at(10 * size, folder)
    rows = [[name, f"{once[name]:.2f}", f"{s:.2f}", f"{s / once[name]:.1f}"] for name, s in ten_times.items()]
    print_table(["call", f"{size:,} synsets, CPU s", f"{10 * size:,} synsets, CPU s", "times as long"], rows)


def refusals(folder: Path) -> None:
    bomb = folder / "bomb.xml.gz"
    bomb.write_bytes(gzip.compress(bytes(1 << 24)) * 256)
    sources = {
        "hypernyms 100 times too deep": write(
            folder / "deep.xml", edition("deep", 100 * MAX_HYPERNYM_DEPTH, 1)
        ),
        "a tag 10 times too long": write(
            folder / "tag.xml", iter(['<LexicalResource note="', "a" * 10 * MAX_TAG_CHARACTERS])
        ),
        "a line twice too long": write(
            folder / "line.tab", iter(["# Line\tepo\n02084071-n\tlemma\t", "a" * 2 * MAX_LINE_CHARACTERS])
        ),
        "4 MB that unpack to 4 GB": bomb,
    }
    rows = []
    for name, path in sources.items():
        start = time.perf_counter()
        [finding] = lexdb.open(folder / "none").validate(path)
        rows.append([name, f"{time.perf_counter() - start:.1f}", finding["code"]])
    print_table(["validating", "seconds", "finding"], rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--synsets", type=int, default=12_000, help="of the smaller wordnet")
    with tempfile.TemporaryDirectory() as scratch:
        growth(parser.parse_args().synsets, Path(scratch))
        refusals(Path(scratch))
