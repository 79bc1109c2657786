"""A wordnet's relations are its own. It borrows what it does not state, and no other wordnet changes them."""

import json
from itertools import product

import pytest

DOG, CAT, CARNIVORE, RIVER = "02084071-n", "02121620-n", "02075296-n", "09411430-n"


def lemmas(synsets):
    return [synset.lemma for synset in synsets]


@pytest.fixture(scope="module")
def crowded_db(built, tiny_db, wordnet_file):
    """Beside the tiny wordnets: a Maori draft in which a dog is a river, an English glossary, an extension of
    the draft, and an edition of English in which a cat is a river and a carnivore is a root."""
    ilis = {
        name: tiny_db.synset(offset).ili for name, offset in {"kuri": DOG, "awa": RIVER, "ngeru": CAT}.items()
    }
    draft = wordnet_file("draft", "mi", {"kuri": ["awa"], "awa": [], "ngeru": [], "punua": ["kuri"]}, ilis)
    glossary = wordnet_file("glossary", "en", {"doggo": ["pupper"], "pupper": []}, {"pupper": ilis["kuri"]})
    more = wordnet_file("more", "mi", {"kararehe": ["draft-punua"]}, extends="draft")
    nouns = {f"n{each.concept}": each for each in tiny_db.all_synsets("n")}
    hypernyms = {name: [f"n{up.concept}" for up in each.hypernyms()] for name, each in nouns.items()}
    cat, carnivore, river = (f"n{tiny_db.synset(each).concept}" for each in (CAT, CARNIVORE, RIVER))
    hypernyms |= {cat: [river], carnivore: []}
    edition = wordnet_file("edition", "en", hypernyms, {name: each.ili for name, each in nouns.items()})
    return built("crowded", draft, glossary, more, edition, on=tiny_db)


@pytest.mark.parametrize("measure", ["path", "lch", "wup"])
def test_other_wordnets_change_no_score(tiny_db, crowded_db, measure):
    sides = [each.pwn30 for each in tiny_db.all_synsets()] + ["dog.n.01", "cats", "bank"]
    pairs = list(product(sides, repeat=2))
    assert (
        crowded_db.similarity_many(pairs, measure).to_dicts()
        == tiny_db.similarity_many(pairs, measure).to_dicts()
    )


@pytest.mark.parametrize("lang", ["en", "it"])
def test_other_wordnets_change_no_relation(tiny_db, crowded_db, lang):
    for before in tiny_db.all_synsets(lang=lang):
        after = crowded_db.synset(before.pwn30, lang)
        assert (after.name(), after.relations()) == (
            before.name(),
            tiny_db.synset(before.pwn30, lang).relations(),
        )
        assert (after.ancestors(), after.descendants()) == (before.ancestors(), before.descendants())


def test_a_draft_borrows_only_what_it_does_not_state(crowded_db):
    (kuri,), (ngeru,), (awa,) = (crowded_db.lookup(word, "mi") for word in ("kuri", "ngeru", "awa"))
    assert kuri.hypernyms() == kuri.related("hypernym") == [awa]
    assert kuri.ancestors()[1:] == crowded_db.synset(RIVER).ancestors()
    (carnivore,) = ngeru.hypernyms()
    assert carnivore.lemma == "carnivore"
    # It is shown in English, and is still in the draft's hierarchy.
    assert lemmas(carnivore.hyponyms()) == lemmas(carnivore.related("hyponym")) == ["ngeru"]


def test_an_extension_borrows_from_its_base_and_leaves_it_alone(crowded_db):
    (kararehe,), (punua,) = crowded_db.lookup("kararehe", "mi"), crowded_db.lookup("punua", "mi")
    assert lemmas(kararehe.ancestors()[:3]) == ["punua", "kuri", "awa"]
    assert punua.hyponyms() == []


def test_another_edition_of_english_borrows_nothing(crowded_db):
    assert crowded_db.synset(CARNIVORE, lexicon="edition").hypernyms() == []
    assert crowded_db.similarity(CAT, RIVER, lexicon="edition") == 1 / 2
    assert crowded_db.similarity(f"edition-n{crowded_db.synset(CAT).concept}", RIVER) == 1 / 2
    cat = crowded_db.synset(CAT, lexicon="edition")
    assert crowded_db.synset(cat.name(), lexicon="edition") == cat
    assert cat.name() != "cat.n.01"


def test_similarity_follows_the_words_or_the_lexicon(crowded_db, cli):
    assert (
        crowded_db.similarity("doggo", "cat")
        == crowded_db.similarity("doggo", "cat", lexicon="glossary")
        == 1 / 4
    )
    assert (
        crowded_db.similarity("kuri", "river", lang="mi,en")
        == crowded_db.similarity(DOG, RIVER, lang="mi")
        == 1 / 2
    )
    assert crowded_db.similarity_many([(DOG, RIVER)], lang="mi")["score"] == [1 / 2]
    assert crowded_db.similarity("kuri", "ngeru", lang="mi") < crowded_db.similarity(DOG, CAT)
    mixed = [(crowded_db.lookup("kuri", "mi")[0], RIVER), (DOG, RIVER), ("doggo", 46360)]
    assert crowded_db.similarity_many(mixed)["score"] == [crowded_db.similarity(*pair) for pair in mixed]
    assert cli("similarity", DOG, RIVER, "--lexicon", "draft", "--db", crowded_db.path).stdout == "0.5\n"


def test_lookup_shows_the_chosen_wordnets_relations(crowded_db, cli):
    for lexicon, hypernym in (("draft", "awa"), ("tiny-en", "carnivore")):
        printed = cli("lookup", DOG, "--lexicon", lexicon, "--format", "json", "--db", crowded_db.path).stdout
        assert [link["lemma"] for link in json.loads(printed)[0]["relations"]["hypernym"]] == [hypernym]


def test_the_ancestors_view_stays_merged(crowded_db):
    parents = crowded_db.sql("SELECT ancestor FROM ancestors WHERE concept = 46360 AND depth = 1")["ancestor"]
    assert {crowded_db.synset(each).pwn30 for each in parents} == {CARNIVORE, RIVER}
