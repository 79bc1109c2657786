"""What goes wrong for people who use the page for real work."""

import http.server
import re
import shutil
import threading

import httpx
import pytest
from playwright.sync_api import expect

import lexdb
from tests.server.browsing import visit
from tests.tls import self_signed

ENDLESS = "SELECT count(*) FROM range(1000000000000000) t(n) WHERE hash(n) = 0"
PHONE = {"width": 360, "height": 700}
# One spelling as a noun and as a verb, two senses with one gloss, and a repeated row.
ICELANDIC = """# Tiny Icelandic\tisl
02084071-n\tlemma\tdýr
02084071-n\tdef\t0\tspendýr
02121620-n\tlemma\tdýr
02121620-n\tdef\t0\tspendýr
09213565-n\tlemma\tbakki
01926311-v\tlemma\tbakki
09213565-n\tlemma\tbakki
"""
ENTRY = """<LexicalEntry id="e{0}"><Lemma writtenForm="vorto{0}" partOfSpeech="{1}"/>
<Sense id="s{0}" synset="y{0}"/></LexicalEntry><Synset id="y{0}" partOfSpeech="{1}" ili=""/>"""
ESPERANTO = f"""<LexicalResource><Lexicon id="eo" label="Many" language="eo" version="1">
{"".join(ENTRY.format(number, "n" if number else "c") for number in range(121))}
</Lexicon></LexicalResource>"""


@pytest.fixture(scope="module")
def server(serving, built, served_db, tmp_path_factory):
    folder = tmp_path_factory.mktemp("cases")
    (folder / "is.tab").write_text(ICELANDIC, encoding="utf-8")
    (folder / "eo.xml").write_text(ESPERANTO)
    database = built("served-cases", folder / "is.tab", folder / "eo.xml", on=served_db)
    with serving(database.path, "--max-sql-seconds", 3600, "--max-sql-rows", 1000) as client:
        yield client


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def alert(page):
    return page.locator("main").get_by_role("alert")


def tab(page, name):
    page.get_by_role("navigation").get_by_role("link", name=name).click()
    expect(page).to_have_title(f"{name} · lexdb")


def run(page, query):
    page.get_by_label("Query").fill(query)
    button(page, "Run").click()


def test_back_finds_a_long_text_at_the_chosen_word(page):
    text = "The dog saw a tree. " * 250 + "She went to the bank."
    visit(page, "tag")
    page.get_by_label("Text").fill(text)
    button(page, "Tag").click()
    page.locator(".word").last.click()
    page.locator(".rival a").first.click()
    expect(page.locator(".names")).to_be_visible()
    for come_back in (page.go_back, page.reload):
        come_back()
        expect(page.get_by_label("Text")).to_have_value(text)
        expect(page.locator(".word[aria-pressed=true]", has_text="bank")).to_be_in_viewport()


def test_a_draft_outlasts_an_example_and_another_view(page):
    visit(page, "sql")
    editor = page.get_by_label("Query")
    editor.fill("SELECT 'half a thought")
    for come_back in (page.go_back, page.get_by_role("link", name="Back to what you typed").click):
        page.get_by_role("link", name="Antonyms").click()
        expect(editor).to_have_value(re.compile("antonym"))
        come_back()
        expect(editor).to_have_value("SELECT 'half a thought")
    tab(page, "Tag")
    page.get_by_label("Text").fill("Not yet tagged")
    tab(page, "SQL")
    expect(editor).to_have_value("SELECT 'half a thought")
    tab(page, "Tag")
    expect(page.get_by_label("Text")).to_have_value("Not yet tagged")


def test_back_shows_each_query_that_was_run(page):
    visit(page, "sql")
    for number in "12":
        run(page, f"SELECT {number}")
        expect(page.locator("tbody td")).to_have_text(number)
    page.go_back()
    expect(page.locator("tbody td")).to_have_text("1")
    expect(page.get_by_label("Query")).to_have_value("SELECT 1")


def test_a_token_that_was_not_accepted_is_not_kept(page, strict):
    visit(page, "browse", at=strict, q="dog")
    token = page.get_by_label("Token", exact=True)
    token.fill("“s3cret”")
    token.press("Escape")
    expect(alert(page)).to_contain_text("needs its token")
    assert page.evaluate("localStorage.length") == 0
    button(page, "Enter the token").click()
    expect(token).to_be_visible()
    page.evaluate("localStorage.setItem('lexdb-token', '“kept by an older page”')")
    page.reload()
    token.fill("s3cret")
    token.press("Enter")
    expect(page.locator(".headword")).to_have_text("dog")
    expect(page.locator(".neighbours")).to_contain_text("shows wordnets only")


def test_a_runaway_query_can_be_stopped_and_a_new_run_stops_it(page):
    visit(page, "sql")
    expect(button(page, "Stop")).to_be_hidden()
    run(page, ENDLESS)
    button(page, "Stop").click()
    expect(page.get_by_role("status")).to_have_text("Stopped.")
    for _ in range(4):
        with page.expect_request("**/v1/sql"):
            button(page, "Run").click()
    run(page, "SELECT 7")
    expect(page.locator("tbody td")).to_have_text("7")


def test_sql_says_what_happened(page):
    visit(page, "sql")
    words = "SELECT md5(range::TEXT) AS word, repeat(word, 20) FROM range(1000000)"
    for query, message in [
        ("DELETE FROM senses", "This is DELETE"),
        (" ", "The query is empty"),
        (f"FROM ({words}) a, ({words}) b", "memory limit of 512 MB. Give each join a condition"),
    ]:
        run(page, query)
        expect(alert(page)).to_contain_text(message)
    run(page, "SELECT 1/0, INTERVAL 3 MONTH, '101'::BIT")
    expect(page.locator("tbody td")).to_have_text(["inf", "3 months", "101"])
    run(page, f"{words} WHERE 'it''s' != '' ORDER BY word; -- all of them")
    expect(page.get_by_role("status")).to_contain_text("The first 500 rows")
    button(page, "Count all").click()
    expect(page.locator(".rows")).to_contain_text("1,000,000 rows in all")
    button(page, "CSV").click()
    expect(alert(page)).to_contain_text("lexdb sql -o")


def test_it_follows_the_database_from_nothing_and_the_server_through_a_stop(page, serving, tmp_path):
    db = lexdb.open(tmp_path / "new.duckdb")
    (tmp_path / "is.tab").write_text(ICELANDIC, encoding="utf-8")
    (tmp_path / "eo.xml").write_text(ESPERANTO)
    with serving(db.path) as server:
        visit(page, "coverage", at=server)
        expect(page.locator(".empty .code")).to_have_text(f"lexdb ingest wordnet --db {db.path}")
        for count, source in enumerate(("is.tab", "eo.xml"), 1):
            db.ingest(tmp_path / source)
            expect(page.locator(".heat tbody tr")).to_have_count(count)
        visit(page, "browse", at=server, lang="is")
        page.get_by_label("Word").fill("bakki")
    button(page, "Look up").click()
    expect(alert(page)).to_contain_text("does not answer")
    with serving(db.path, port=server.base_url.port):
        button(page, "Look up").click()
        expect(page.locator(".headword")).to_have_text("bakki")
        db.remove("eo", "tiny-icelandic-is")
        tab(page, "Tag")
        expect(page.locator(".empty")).to_contain_text("lexdb ingest wordnet")


def test_a_language_can_be_typed_into_its_menu(page):
    visit(page, "browse", q="cane")
    expect(page.locator(".empty")).to_be_visible()
    page.get_by_label("Language").focus()
    page.keyboard.type("Ital", delay=50)
    expect(page.locator(".headword")).to_have_text("cane")
    expect(page.get_by_label("Language")).to_be_focused()


def test_senses_that_read_alike_are_told_apart_in_both_views(page):
    visit(page, "tag", text="dýr", lang="is")
    expect(page.locator(".rival .english")).to_have_count(2)
    in_tag = set(page.locator(".rival .gloss").all_inner_texts())
    page.locator(".rival a").first.click()
    expect(page.locator(".sense .english")).to_have_count(2)
    assert set(page.locator(".sense .gloss").all_inner_texts()) == in_tag and len(in_tag) == 2


def test_rivals_of_several_words_name_theirs(page):
    visit(page, "tag", text="bakki", lang="is")
    expect(page.locator(".rival .lemma")).to_have_count(2)
    assert set(page.locator(".rival .lemma").all_inner_texts()) == {"bakki noun", "bakki verb"}
    expect(page.locator(".rivals header .pos")).to_have_count(0)


@pytest.mark.parametrize(
    ("state", "way_on", "word"),
    [({"q": "geese", "pos": "v"}, "geese (noun)", "goose"), ({"q": "gatti"}, "gatti (Italian)", "gatto")],
)
def test_a_word_that_is_not_found_has_a_way_on(page, state, way_on, word):
    visit(page, "browse", **state)
    page.get_by_role("link", name=way_on).click()
    expect(page.locator(".headword")).to_have_text(word)


def test_the_language_stays_through_a_concept_that_lacks_a_word_in_it(page):
    visit(page, "browse", q="gatto", lang="it")
    headword, seen = page.locator(".headword"), []
    while "entità" not in seen and len(seen) < 8:
        parent = page.locator(".branch", has_text="is a kind of").get_by_role("link").first
        seen.append(parent.inner_text())
        parent.click()
        expect(headword).to_have_text(seen[-1])
        expect(page.get_by_label("Language")).to_have_value("it")
    assert "carnivore" in seen and seen[-1] == "entità"


def test_coverage_lists_what_the_chosen_measure_lacks(page):
    visit(page, "coverage")
    page.get_by_label("Synsets with").select_option("with_example")
    cell = page.get_by_role("link", name="Tiny Icelandic, noun: 0 of 3")
    cell.click()
    expect(page.get_by_role("status")).to_contain_text("Without an example of their own: 3 of 3")
    expect(page.locator(".gaps tbody tr")).to_have_count(3)
    page.get_by_role("link", name="Its problems").click()
    page.get_by_role("link", name="duplicate 1").click()
    expect(page.locator("tbody td")).to_contain_text(["8", "duplicate", "09213565-n"])


def test_the_heat_map_sorts_and_its_gaps_jump_to_a_page(page):
    visit(page, "coverage")
    names = page.locator(".heat tbody th")
    expect(names).to_contain_text(["English", "Esperanto", "Hebrew", "Icelandic", "Italian"])
    button(page, "noun").click()
    expect(names).to_contain_text(["English", "Italian", "Esperanto"])
    expect(names.last).to_contain_text("Esperanto")
    button(page, "noun").click()
    page.reload()
    expect(names.first).to_contain_text("Esperanto")
    page.get_by_role("link", name="Many, noun").click()
    page.get_by_label("Page").fill("3")
    page.keyboard.press("Enter")
    expect(page.locator(".gaps tbody tr")).to_have_count(20)


def test_a_click_in_the_old_result_leaves_the_new_address(page):
    visit(page, "tag", text="The dog saw a tree")
    expect(page.locator(".word")).to_have_count(3)
    held = []
    page.route("**/v1/tag", lambda route: held.append(route))
    page.get_by_label("Text").fill("A river")
    with page.expect_request("**/v1/tag"):
        button(page, "Tag").click()
    page.locator(".word").last.click()
    held[0].continue_()
    expect(page.locator(".word")).to_have_count(1)
    expect(page).to_have_url(re.compile(r"text=A\+river&method=fusion$"))


def test_text_in_another_language_gets_the_warning_and_a_way_to_switch(page):
    visit(page, "tag")
    page.get_by_label("Text").fill(
        "Il cane vede il gatto, e la persona che è sulla riva del fiume non ha più il cibo."
    )
    button(page, "Tag").click()
    expect(alert(page)).to_contain_text("does not look like en")
    expect(button(page, "Tag as English")).to_be_visible()
    button(page, "Tag as Italian").click()
    expect(page.locator(".word .text").first).to_have_text("cane")
    expect(page.get_by_label("Language")).to_have_value("it")


@pytest.mark.parametrize(
    ("text", "lang"), [("The dog saw the blorf.", "en"), ("Il cane vede il blorf.", "it")]
)
def test_a_word_that_the_wordnet_lacks_is_no_function_word(page, text, lang):
    visit(page, "tag", text=text, lang=lang)
    expect(page.locator(".sentence .lacking")).to_have_text(["blorf"])


def test_glosses_evidence_and_relations_can_be_read(page):
    visit(page, "tag", text="The bank of the river")
    assert page.locator(".gist").first.evaluate("gist => parseFloat(getComputedStyle(gist).fontSize)") > 12
    page.get_by_text("What the evidence means").click()
    expect(page.get_by_role("definition").filter(has_text="occur in the glosses")).to_be_visible()
    visit(page, "browse", q="animal")
    expect(page.locator(".graph .type")).to_contain_text(["is a kind of", "has kinds"])


def test_on_a_phone_the_sheet_closes_back_to_its_word(page):
    page.set_viewport_size(PHONE)
    visit(page, "tag", text="The bank of the river")
    word, sheet = page.locator(".word").first, page.locator(".rivals")
    for close in (button(page, "Close").click, lambda: sheet.locator("summary").first.press("Escape")):
        word.click()
        expect(sheet).to_be_visible()
        close()
        expect(sheet).to_be_hidden()
        expect(word).to_be_focused()


def test_a_conjunction(page, server):
    [row] = server.post("/v1/sql", json={"query": "FROM synsets WHERE pos = 'c'"}).json()["rows"]
    visit(page, "browse", concept=row["concept"], lang="eo")
    expect(page.locator(".detail .pos")).to_have_text("conjunction")
    expect(page.locator(".neighbours")).to_contain_text("No vectors are loaded")


def test_the_words_under_a_meaning_are_highlighted(page):
    visit(page, "tag", text="The cat saw a goose by the river")
    page.get_by_label("Highlight").fill("animal")
    expect(page.locator(".marked .text")).to_have_text(["cat", "goose"])
    page.reload()
    expect(page.locator(".tools")).to_contain_text("2 matches")


def test_a_sense_shows_its_path_from_the_root(page):
    visit(page, "browse", q="gatto", lang="it")
    expect(page.locator(".paths a")).to_have_text(["entità", "object", "animale", "carnivore", "gatto"])
    page.locator(".paths").get_by_role("link", name="animale").click()
    expect(page.locator(".headword")).to_have_text("animale")


def test_corrections_outlast_a_reload_and_hold_once_ingested(page, tiny_db, tmp_path):
    text = "The dog saw the bank of the river."
    visit(page, "tag", text=text)
    page.locator(".word", has_text="bank").click()
    page.locator(".rival", has_text="bank%1:14:00::").get_by_role("button", name="This is right").click()
    page.locator(".word").first.click()
    button(page, "No sense fits").click()
    page.reload()
    expect(page.locator(".word").first).to_contain_text("no sense fits")
    with page.expect_download() as download:
        button(page, "Download with 2 corrections").click()
    download.value.save_as(tmp_path / "corrected.jsonl")

    db = lexdb.open(shutil.copy(tiny_db.path, tmp_path))
    db.ingest(tmp_path / "corrected.jsonl")
    senses = {token.text: token.pwn30 for token in db.tag(text, "en")}
    assert (senses["dog"], senses["bank"], senses["river"]) == (None, "08420278-n", "09411430-n")


@pytest.mark.parametrize("keeps_host", [True, False])
def test_behind_a_proxy_with_tls(page, strict, tmp_path, keeps_host):
    class Proxy(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            headers = {name: value for name, value in self.headers.items() if keeps_host or name != "Host"}
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            url = strict.base_url.join(self.path.removeprefix("/lexdb"))
            answer = httpx.request(
                self.command, url, headers=headers, content=body, trust_env=False, timeout=60
            )
            self.send_response(answer.status_code)
            for name, value in answer.headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(answer.content)

        do_POST = do_GET

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Proxy) as proxy:
        proxy.socket = self_signed(tmp_path / "own.pem").wrap_socket(proxy.socket, True, False)
        threading.Thread(target=proxy.serve_forever, args=[0.01]).start()
        try:
            page.goto(f"https://lexdb.example.org:{proxy.server_port}/lexdb/#/tag?text=river+bank")
            page.get_by_label("Token", exact=True).fill("s3cret")
            page.keyboard.press("Enter")
            expect(page.locator(".word .text")).to_have_text(["river", "bank"])
        finally:
            proxy.shutdown()
