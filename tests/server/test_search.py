def test_it_gives_what_python_gives(server, served_db):
    texts = ["The river is wide.", "Dogs chase geese. He sat."]
    found = server.post("/v1/search", json={"query": "animal.n.01", "texts": texts, "top": 2}).json()
    assert found["sentences"] == list(served_db.search("animal.n.01", texts, top=2)) != []
    assert [sense["lemma"] for sense in found["senses"]] == ["animal"]
    unknown = server.post("/v1/search", json={"query": "zzzq", "texts": texts})
    assert (unknown.status_code, "zzzq" in unknown.json()["detail"]) == (400, True)
