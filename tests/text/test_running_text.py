"""Words in running text, by kind of difficulty. The sentences and their answers are model-labelled."""

import pytest

import lexdb
from lexdb.text.analyser import Analyser
from lexdb.text.sentences import sentence_spans


def token(analyser, sentence, text):
    return next(each for each in analyser.analyse([sentence]).to_pylist() if each["text"] == text)


def best(analyser, sentence, text):
    readings = token(analyser, sentence, text)["readings"]
    return f"{readings[0]['key']}/{readings[0]['pos']}" if readings else None


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("She went to the kitchen.", "go/v kitchen/n"),
        ("She ran into the garden.", "run/v garden/n"),
        ("We looked into the box.", "look/v box/n"),
        ("She goes to college.", "go to/v college/n"),
        ("We ran into trouble.", "run into/v trouble/n"),
        ("The police looked into the charges.", "police/n look into/v charge/n"),
        ("The cat sleeps on the sofa.", "cat/n sleep/v sofa/n"),
    ],
)
def test_a_run_of_words_is_a_multiword_only_where_it_is_meant_as_one(english, words, sentence, expected):
    assert " ".join(words(english, sentence)) == expected


@pytest.mark.parametrize(
    ("sentence", "key", "particle"),
    [
        ("She turned the offer down.", "turn down", "down"),
        ("I figured it out.", "figure out", "out"),
        ("Look it up.", "look up", "up"),
        ("They put the ice cream away.", "put away", "away"),
        ("Please turn the lights off before you leave.", "turn off", "off"),
    ],
)
def test_a_split_verb_names_its_particle(english, sentence, key, particle):
    tokens = english.analyse([sentence]).to_pylist()
    [row] = [row for row, each in enumerate(tokens) if each["key"] == key]
    assert tokens[row + tokens[row]["readings"][0]["particle"]]["text"] == particle


def test_a_preposition_is_no_particle(english):
    assert best(english, "She put the book on the table.", "put") == "put/v"


def test_german_and_dutch_verbs_split_across_the_clause(analyser_of):
    german = analyser_of("de", "anrufen/v, rufen/v, Mutter/n")
    assert best(german, "Ich rufe meine Mutter morgen an.", "rufe") == "anrufen/v"
    assert best(german, "Ich rufe meine Mutter.", "rufe") == "rufen/v"
    assert best(analyser_of("nl", "opbellen/v, bellen/v"), "Hij belt zijn moeder op.", "belt") == "opbellen/v"


@pytest.mark.parametrize(
    ("sentence", "text", "expected"),
    [
        ("The dog barks.", "barks", "bark/v"),
        ("Please reset my password.", "Please", "please/r"),
        ("Please reset my password.", "reset", "reset/v"),
        ("Last spring they left.", "spring", "spring/n"),
        ("Thanks.", "Thanks", "thanks/n"),
        ("Customer Support", "Support", "support/n"),
        ("Google Fined Over Search Deals", "Deals", "deal/n"),
        ("Nobody came.", "Nobody", None),
        ("I cant log in.", "cant", None),
    ],
)
def test_todays_english(english, sentence, text, expected):
    assert best(english, sentence, text) == expected


@pytest.mark.parametrize(
    "thing", ["https://dog.example/cat", "dog@cat.example", "@hot-dog", "#dog", "/usr/dog/cat"]
)
def test_an_address_is_no_word(english, words, thing):
    assert words(english, f"We saw {thing} there") == ["see/v", "there/r"]


@pytest.mark.parametrize(
    ("sentence", "name"), [("Apple shares fell.", "Apple"), ("Tesla recalled the cars.", "Tesla")]
)
def test_a_name_that_is_also_a_word_has_no_sure_sense(wordnet_db, sentence, name):
    tokens = {each.text: each for each in wordnet_db.tag(sentence)}
    assert tokens[name].upos == "PROPN"
    assert (tokens[name].confidence or 0) < 0.6


@pytest.mark.parametrize(
    ("degree", "sense"),
    [("Ph.D.", "06704115-n"), ("M.Sc.", "06702139-n"), ("Ed.D.", "06703213-n"), ("Ph.D", "06704115-n")],
)
def test_dotted_abbreviations(wordnet_db, degree, sense):
    text = f"She has her {degree} in chemistry."
    assert len(sentence_spans(text, "en")) == 1
    assert {each.text: each.pwn30 for each in wordnet_db.tag(text)}[degree] == sense


@pytest.mark.parametrize(
    ("lang", "sentence", "text", "expected"),
    [
        ("it", "Maria legge un libro.", "legge", "leggere/v"),
        ("it", "La legge è chiara.", "legge", "legge/n"),
        ("it", "Lui porta il pane.", "porta", "portare/v"),
        ("es", "Ella vino a casa.", "vino", "venir/v"),
        ("es", "El vino es bueno.", "vino", "vino/n"),
        ("ja", "学校に行った。", "行っ", "行く/v"),
        ("ja", "調査を行った。", "行っ", "行う/v"),
        # Function words that a wordnet has, and content words that a stop list has.
        ("fr", "Il part pour Paris dans un mois, mais il reviendra.", "pour", None),
        ("fr", "Il part pour Paris dans un mois, mais il reviendra.", "dans", None),
        ("fr", "Il part pour Paris dans un mois, mais il reviendra.", "mais", None),
        ("id", "Dia datang dari pasar dengan ibunya.", "dari", None),
        ("id", "Dia datang dari pasar dengan ibunya.", "dengan", None),
        ("sq", "Ai është mësues.", "Ai", None),
        ("it", "Non è più qui, è già partito.", "Non", "non/r"),
        ("it", "Non è più qui, è già partito.", "più", "più/r"),
        ("it", "Non è più qui, è già partito.", "già", "già/r"),
        ("es", "Ese día también llovió.", "día", "día/n"),
        # Spelling, and the marks in OMW's lemmas.
        ("it", "Amo la liberta.", "liberta", "libertà/n"),
        ("pt", "A crianca dorme.", "crianca", "criança/n"),
        ("fr", "Ma soeur mange un oeuf.", "oeuf", "œuf/n"),
        ("zh", "學生在學習電腦。", "電腦", "电脑/n"),
        ("ro", "El se gândește la casă.", "gândește", "gândi/v"),
        ("es", "Ese día también llovió.", "también", "también/r"),
    ],
)
def test_other_languages(omw_db, lang, sentence, text, expected):
    assert best(Analyser.of(omw_db.snapshot(), lang), sentence, text) == expected


def test_a_form_has_all_its_lemmas(vocabulary_of):
    assert vocabulary_of("it", "porta/n", "portare/v").lemmas("porta") == [("porta", "n"), ("portare", "v")]


@pytest.mark.parametrize(
    ("lang", "wordnet", "sentence", "expected"),
    [
        ("vi", "nói/v, đi/v, nhà/n", "nói đi nhà", "nói/v đi/v nhà/n"),
        ("de", "Uhr/n, gut/a", "Die Uhr ist gut.", "uhr/n gut/a"),
        ("de", "Frage/n, fragen/v, Reise/n, reisen/v", "Die Fragen zu den Reisen", "frage/n reise/n"),
        ("de", "Straße/n, lang/a", "DIE STRASSE IST LANG", "straße/n lang/a"),
        ("it", "per cento/n, crescere/v", "Cresce del 30 per cento.", "crescere/v per cento/n"),
        ("de", "Frage/n, fragen/v", "Wir fragen ihn.", "fragen/v"),
        ("zh", "学生/n, 学习/v, 电脑/n", "學生在學習電腦。", "学生/n 学习/v 电脑/n"),
        ("uk", "зв'язок/n", "зв'язку звʼязку зв’язку", "зв'язок/n зв'язок/n зв'язок/n"),
        ("ko", "학교/n, 책/n, 읽다/v, 가다/v", "학교에서 책을 읽었습니다 갔다", "학교/n 책/n 읽다/v 가다/v"),
        ("he", "ספר/n", "הוא קרא את הספר", "ספר/n"),
        ("id", "menulis/v", "Itu sudah ditulis.", "menulis/v"),
    ],
)
def test_small_wordnets(analyser_of, words, lang, wordnet, sentence, expected):
    assert " ".join(words(analyser_of(lang, wordnet), sentence)) == expected


@pytest.mark.parametrize(
    ("lang", "lemma", "form", "matches"),
    [
        ("fr", "sœur", "soeur", True),
        ("fr", "œuf", "oeufs", True),
        ("fr", "manœuvre", "manœuvres", True),
        ("fr", "manoeuvre", "manœuvres", True),
        ("de", "Straße", "STRASSE", True),
        ("de", "Bär", "Baer", True),
        ("de", "Bär", "Bar", False),
        ("fa", "کشور", "كشور", True),
        ("ar", "مَدْرَسَة", "المدرسة", True),
        ("id", "buku", "bukunya", True),
        ("ro", "ţară", "țară", True),
        ("ru", "ёлка", "елка", True),
        ("tr", "inek", "İnek", True),
        ("es", "año", "ano", False),
        ("sv", "får", "far", False),
        ("vi", "bẩn", "bắn", False),
        ("vi", "cá", "cà", False),
    ],
)
def test_spelling_follows_the_language(vocabulary_of, lang, lemma, form, matches):
    assert vocabulary_of(lang, f"{lemma}/n").lemmas(form) == [(lemma.lower(), "n")] * matches


@pytest.mark.parametrize(
    ("lang", "wordnet", "whole", "part", "text"),
    [
        ("nl", "voorzitter/n", "De voorzitter spreekt.", "De vice-voorzitter spreekt.", "voorzitter"),
        (
            "nl",
            "schakelen/v",
            "Hij probeert te schakelen.",
            "Hij probeert het uit te schakelen.",
            "schakelen",
        ),
        ("ja", "人/n", "人が来た。", "1人が来た。", "人"),
    ],
)
def test_a_part_of_a_longer_word_is_not_sure(analyser_of, lang, wordnet, whole, part, text):
    analyser = analyser_of(lang, wordnet)
    alone, inside = (token(analyser, each, text)["readings"][0]["probability"] for each in (whole, part))
    assert inside < 0.8 < alone


def test_a_word_that_semcor_lacks_is_as_sure_as_another(english):
    assert token(english, "We ate the seafood.", "seafood")["readings"][0]["probability"] > 0.95


def test_an_arabic_verb_takes_no_article(vocabulary_of):
    assert vocabulary_of("ar", "طلب/n", "طلب/v").lemmas("الطلب") == [("طلب", "n")]


@pytest.fixture(scope="module")
def published(built, shared):
    return built("tufs", *(shared / f"tables/tufs-vocab-{lang}.tsv" for lang in ("de", "ko", "vi")))


@pytest.mark.parametrize(
    ("lang", "sentence", "expected"),
    [
        ("de", "Die Uhr ist gut.", "uhr/n gut/a"),
        ("de", "Die Fragen zu den Reisen", "frage/n reise/n"),
        ("de", "STRASSE", "straße/n"),
        ("ko", "학교에서 책을 읽었습니다.", "학교/n 책/n 읽다/v"),
        ("vi", "bắn cà", ""),
    ],
)
def test_published_wordnets(published, words, lang, sentence, expected):
    assert " ".join(words(Analyser.of(published.snapshot(), lang), sentence)) == expected


def test_a_word_without_vowel_marks_is_every_word_with_them(vocabulary_of):
    arabic = vocabulary_of("ar", "كتاب/n", "كِتَاب/n", "كُتّاب/n")
    assert {key for key, _ in arabic.lemmas("كتاب")} == {"كتاب", "كِتَاب", "كُتّاب"}
    assert "كُتّاب" not in {key for key, _ in arabic.lemmas("كِتَاب")}


def test_a_phrase_of_a_glossary_is_taken_as_meant(tiny_db, tmp_path):
    (tmp_path / "db.duckdb").write_bytes(tiny_db.path.read_bytes())
    (tmp_path / "terms.csv").write_text("lemma,pos,definition\npull request,n,a proposed change\n")
    db = lexdb.open(tmp_path / "db.duckdb")
    db.ingest(tmp_path / "terms.csv", lang="en")
    [reading] = token(Analyser.of(db.snapshot(), "en"), "Two pull requests wait.", "pull requests")[
        "readings"
    ]
    assert (reading["key"], reading["probability"]) == ("pull request", pytest.approx(0.98))
