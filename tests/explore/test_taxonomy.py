import pickle
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexdb
from lexdb import NotFoundError, OptionError
from lexdb.taxonomy.measures import MEASURES


def lemmas(synsets):
    return [synset.lemma for synset in synsets]


@pytest.fixture(scope="module")
def tangled_db(built, wordnet_file):
    """`twin` has a short and a long way up. From `low`, the shortest way to `deep` passes above it."""
    hypernyms = {
        "top": [],
        "high": ["top"],
        "deep": ["high"],
        "long": ["deep"],
        "longer": ["long"],
        "longest": ["longer"],
        "low": ["longest", "high"],
        "side": ["deep"],
        "twin": ["top", "side"],
        "alone": [],
    }
    return built("tangled", wordnet_file("tangled", "en", hypernyms))


def test_paths_roots_and_depths(tangled_db):
    twin, alone = tangled_db.synset("twin.n.01"), tangled_db.synset("alone.n.01")
    paths = [["top", "high", "deep", "side", "twin"], ["top", "twin"]]
    assert sorted(map(lemmas, twin.hypernym_paths())) == paths
    assert (twin.min_depth(), twin.max_depth(), lemmas(twin.root_hypernyms())) == (1, 4, ["top"])
    assert (alone.hypernym_paths(), alone.root_hypernyms(), alone.max_depth()) == ([[alone]], [alone], 0)
    assert {links for each, links in twin.hypernym_distances() if each.lemma == "top"} == {1, 4}
    assert lemmas(twin.ancestors()[2:]) == ["deep", "high"]
    below = lemmas(tangled_db.synset("deep.n.01").descendants())
    assert [{*below[:2]}, {*below[2:4]}, below[4:]] == [
        {"long", "side"},
        {"longer", "twin"},
        ["longest", "low"],
    ]


def test_what_two_synsets_share(tangled_db):
    low, side, alone = (tangled_db.synset(f"{word}.n.01") for word in ("low", "side", "alone"))
    assert lemmas(low.lowest_common_hypernyms(side)) == ["deep"]
    assert sorted(lemmas(low.common_hypernyms(side))) == ["deep", "high", "top"]
    assert (low.shortest_path_distance(side), lemmas(low.shortest_path(side))) == (
        3,
        ["high", "deep", "side"],
    )
    assert low.wup_similarity(side) == 2 * 3 / (2 + 1 + 2 * 3)  # two links from low to deep, not four
    assert (low.shortest_path_distance(alone), low.lowest_common_hypernyms(alone)) == (None, [])
    assert (low.shortest_path_distance(alone, simulate_root=True), low.shortest_path(alone)) == (6, [])
    with pytest.raises(OptionError, match="not a synset"):
        low.lowest_common_hypernyms("side.n.01")


def test_a_concept_is_most_like_itself(tangled_db):
    assert {each.wup_similarity(each) for each in tangled_db.all_synsets()} == {1}


@pytest.mark.parametrize("measure", MEASURES)
def test_one_pair_scores_as_it_does_among_many(tangled_db, rich_db, measure):
    for db in [rich_db, tangled_db][: 2 if measure in ("path", "lch", "wup") else 1]:
        pairs = list(product(db.all_synsets(), repeat=2))[:: 400 if measure == "lesk" else 1]
        assert db.similarity_many(pairs, measure)["score"] == [a.similarity(b, measure) for a, b in pairs]


def test_a_cycle_ends_every_walk(odd_db):
    (hen,), (egg,) = odd_db.lookup("hen"), odd_db.lookup("egg")
    assert (hen.hypernym_paths(), hen.descendants(), hen.closure("hypernym")) == ([[egg, hen]], [egg], [egg])
    assert (hen.tree("hypernym"), hen.max_depth()) == ([hen, [egg]], 0)


def test_closure_and_tree(tiny_db):
    dog = tiny_db.synset("dog.n.01")
    assert dog.closure(lambda each: each.hypernyms()) == dog.closure("hypernyms") == dog.ancestors()
    carnivore, animal = dog.closure("hypernym", depth=2)
    assert dog.tree("hypernym", depth=2) == [dog, [carnivore, [animal]]]


def test_relations_by_nltks_names(tiny_db):
    large = tiny_db.lookup("large")[0]
    assert lemmas(large.antonyms()) == lemmas(large.related("antonyms")) == ["small"]
    assert (lemmas(large.similar_tos()), large.verb_groups()) == (["huge"], [])
    assert large.related("co_agent_result") == []  # WN-LMF's, though no loaded wordnet states it
    with pytest.raises(OptionError, match=r"no relation 'hypernim'.* antonym, .*hypernym"):
        large.related("hypernim")


def test_each_word_of_a_synset(tiny_db):
    large = tiny_db.synset("large.a.01")
    assert {each.lemma: lemmas(each.antonyms()) for each in large.senses()} == {"large": ["small"], "big": []}
    assert [(each.lemma, each.lang) for each in large.senses("ita")] == [("grande", "it")]
    dog = tiny_db.synset("dog.n.01")
    assert (dog.lemma_names(), dog.offset(), dog.lexname()) == (
        ["dog", "domestic_dog"],
        2084071,
        "noun.animal",
    )


def test_every_name_leads_back(tiny_db, odd_db):
    for db in (tiny_db, odd_db):
        synsets = db.all_synsets()
        assert [db.synset(each.name()) for each in synsets] == synsets != []
    assert tiny_db.lookup("cane", "it")[0].name() == "dog.n.01"
    assert (tiny_db.lookup("huge")[0].name(), odd_db.lookup("hen")[0].name()) == ("huge.s.01", "odd-hen")
    assert "dog.n.01 02084071-n" in tiny_db.lookup("dog").describe()


def test_all_of_a_wordnet(tiny_db):
    assert {each.pos for each in tiny_db.all_synsets("VBD")} == {"v"}
    assert {each.lang for each in tiny_db.all_synsets(lang="it")} == {"it"}
    assert {"dog", "hot dog"} < {*tiny_db.words("n")} < {*tiny_db.words()}
    assert (tiny_db.morphy("Geese"), tiny_db.morphy("geese", "v")) == ("goose", None)


@given(st.data())
def test_synsets_sort_hash_and_pickle(tiny_db, data):
    synsets = data.draw(st.lists(st.sampled_from(tiny_db.all_synsets()), max_size=4))
    assert [each.name() for each in sorted(synsets)] == sorted(each.name() for each in synsets)
    copies = pickle.loads(pickle.dumps(synsets))
    assert ({*copies}, lemmas(copies)) == ({*synsets}, lemmas(synsets))


def test_a_pickled_synset_works_on(tiny_db, tmp_path):
    (path := tmp_path / "copy.duckdb").write_bytes(tiny_db.path.read_bytes())
    with lexdb.open(path) as db:
        pickled = pickle.dumps(db.lookup("gatto", "it"))
    assert lemmas(pickle.loads(pickled)[0].ancestors()[1:2]) == ["animale"]
    path.unlink()
    assert [(each.lemma, each.name()) for each in pickle.loads(pickled)] == [("gatto", "cat.n.01")]


def test_the_synset_of_a_token(tiny_db):
    the, cane, *_ = tiny_db.tag("Il cane abbaia.", "it", top=2)
    for given_by in (cane, cane.senses[0]):
        synset = tiny_db.synset(given_by)
        assert (synset.lemma, synset.concept, synset.confidence) == (
            "cane",
            cane.concept,
            given_by.confidence,
        )
    assert tiny_db.synset(float(cane.concept)) == synset
    with pytest.raises(NotFoundError, match="'Il' was given no sense"):
        tiny_db.synset(the)
    with pytest.raises(OptionError, match="None is not the name of a sense"):
        tiny_db.synset(None)


def test_a_sample_of_synsets_is_as_in_nltk(wordnet_db):
    from benchmarks.lookup import nltk_wordnet
    from benchmarks.taxonomy import differences

    query = (
        "SELECT pwn30 FROM concepts WHERE concept % 100 = 0 OR label IN ('inhibit', 'restrain') ORDER BY 1"
    )
    offsets = wordnet_db.sql(query)["pwn30"]
    theirs = [nltk_wordnet().synset_from_pos_and_offset(each[-1], int(each[:8])) for each in offsets]
    assert len(theirs) > 1000
    assert differences(wordnet_db, theirs, pairs=1000) == {}


def test_nltks_habits(rich_db):
    assert rich_db.lookup("dog", "v") == rich_db.lookup("dog", pos="v") != []
    dog = rich_db.synset("dog.n.01")
    with pytest.raises(OptionError, match="name of a loaded source"):
        dog.lin_similarity(dog, {"n": {}})
