from concurrent.futures import ThreadPoolExecutor

TEXT = "She deposited money in the bank."


def test_it_gives_what_python_gives(server, served_db):
    expected = [(each.sense_key, each.confidence) for each in served_db.disambiguate(TEXT, "bank", "n")]
    one = server.post("/v1/disambiguate", json={"text": TEXT, "word": [27, 31], "pos": "n"}).json()
    assert [(each["sense_key"], each["confidence"]) for each in one["senses"]] == expected
    questions = [{"text": TEXT, "word": "bank", "pos": "n"}, {"tokens": ["Fido"], "word": 0}]
    assert server.post("/v1/disambiguate/batch", json={"questions": questions}).json()["results"] == [
        one,
        {"senses": []},
    ]


def test_a_bad_question_spoils_no_other_request(server):
    def status(word):
        return server.post("/v1/disambiguate", json={"text": TEXT, "word": word}).status_code

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(status, ["bank", "goose"] * 4)) == [200, 400] * 4
