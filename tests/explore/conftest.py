import pytest

# Nouns have 100 sightings and verbs 10. The goose was never seen.
COUNTS = """wnver::tiny
1740n 100 ROOT
2684n 80
15388n 40
2075296n 20
2084071n 10
2121620n 5
1855672n 0
1835496v 8 ROOT
1926311v 4
2001858v 2
2129289v 2 ROOT
"""
VECTORS = "4 2\ndog 1 0\ncat 0.8 0.6\nriver 0 1\nbank -0.6 0.8\n"


@pytest.fixture(scope="session")
def rich_db(built, tiny_db, tmp_path_factory):
    """The tiny wordnets, with information content and vectors."""
    folder = tmp_path_factory.mktemp("evidence")
    (folder / "ic-tiny.dat").write_text(COUNTS)
    (folder / "vectors.txt").write_text(VECTORS)
    return built("tiny-explore", folder / "ic-tiny.dat", folder / "vectors.txt", on=tiny_db)


@pytest.fixture(scope="session")
def odd_db(built, tmp_path_factory):
    """No ILIs, hostile text, hyponyms without hypernyms, a cycle, and a synset without a word."""
    entries = "".join(
        f'<LexicalEntry id="w-{word}"><Lemma writtenForm="{word}" partOfSpeech="n"/>'
        f'<Sense id="s-{word}" synset="odd-{word}"/></LexicalEntry>'
        for word in ("top", "low", "hen", "egg")
    )
    synsets = {
        "top": "<Definition>&lt;script&gt;x&lt;/script&gt; \x9b2J</Definition>"
        '<SynsetRelation relType="hyponym" target="odd-low"/>',
        "low": "",
        "hen": '<SynsetRelation relType="hypernym" target="odd-egg"/>',
        "egg": '<SynsetRelation relType="hypernym" target="odd-hen"/>',
        "mute": "<Definition>has no word</Definition>",
    }
    body = "".join(
        f'<Synset id="odd-{name}" ili="" partOfSpeech="n">{inside}</Synset>'
        for name, inside in synsets.items()
    )
    path = tmp_path_factory.mktemp("odd") / "odd.xml"
    path.write_text(
        '<?xml version="1.0" encoding="UTF-8"?><LexicalResource><Lexicon id="odd" label="Odd" language="mi" '
        f'email="" license="MIT" version="1">{entries}{body}</Lexicon></LexicalResource>',
        encoding="utf-8",
    )
    return built("odd-explore", path)


@pytest.fixture(scope="session")
def wordnet_file(tmp_path_factory):
    """Write a WN-LMF wordnet of nouns from each word's hypernyms. One with a hyphen is an id in its base."""

    def write(lexicon, lang, hypernyms, ilis=None, extends=None):
        def link(target):
            target = target if "-" in target else f"{lexicon}-{target}"
            return f'<SynsetRelation relType="hypernym" target="{target}"/>'

        body = f'<Extends id="{extends}" version="1"/>' if extends else ""
        for word in hypernyms:
            body += (
                f'<LexicalEntry id="{lexicon}-w-{word}"><Lemma writtenForm="{word}" partOfSpeech="n"/>'
                f'<Sense id="{lexicon}-s-{word}" synset="{lexicon}-{word}"/></LexicalEntry>'
            )
        for word, above in hypernyms.items():
            ili, links = (ilis or {}).get(word, ""), "".join(map(link, above))
            body += f'<Synset id="{lexicon}-{word}" ili="{ili}" partOfSpeech="n">{links}</Synset>'
        element = "LexiconExtension" if extends else "Lexicon"
        path = tmp_path_factory.mktemp(lexicon) / f"{lexicon}.xml"
        path.write_text(
            f'<?xml version="1.0" encoding="UTF-8"?><LexicalResource><{element} id="{lexicon}" '
            f'label="x" language="{lang}" email="" license="MIT" version="1">'
            f"{body}</{element}></LexicalResource>"
        )
        return path

    return write
