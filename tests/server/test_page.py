"""The main jobs of the four views, in headless Chromium against a real server."""

import re

from playwright.sync_api import expect

from tests.server.browsing import visit


def test_tag_by_keyboard_then_by_its_address(page, html):
    page.goto("/")
    expect(page.get_by_label("Text")).to_be_focused()
    page.keyboard.insert_text(f"The dog saw 🙂 the bank of the river. {html}")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".word .text").first).to_have_text("dog")
    expect(page.locator(".word .gist").first).to_contain_text("%")
    expect(page.locator(".reading")).to_contain_text(re.compile("<.*img.*onerror"))
    page.locator(".word").first.focus()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".rivals h2")).to_have_text("bank")
    expect(page.locator(".rival")).to_have_count(2)
    expect(page.locator(".evidence").first).to_contain_text("river")

    with page.expect_response(lambda response: "first-sense" in (response.request.post_data or "")):
        page.get_by_label("Method").select_option("first-sense")
    page.reload()
    expect(page.get_by_label("Method")).to_have_value("first-sense")
    page.locator(".rivals").get_by_role("link", name="bank%1:14:00::").click()
    expect(page.locator(".names")).to_contain_text("08420278-n")
    page.go_back()
    expect(page.locator(".rivals h2")).to_have_text("bank")


def test_tag_runs_right_to_left_and_shows_errors(page, html):
    visit(page, "tag", text="כלב חתול", lang="he")
    expect(page.locator(".word")).to_have_count(2)
    first, second = (word.bounding_box() for word in page.locator(".word").all())
    assert first["x"] > second["x"]
    page.locator(".word").last.click()
    expect(page.locator(".rivals")).to_contain_text(html)
    page.get_by_label("Method").select_option("paradigmatic")
    expect(page.locator("main").get_by_role("alert")).to_contain_text("lexdb ingest")


def test_browse(page, html):
    visit(page, "browse")
    page.get_by_label("Word").fill("dogs")
    page.keyboard.press("Enter")
    languages = page.locator(".languages")
    expect(languages).to_contain_text("animale domestico")
    expect(languages.get_by_text("חיית בית")).to_have_css("direction", "rtl")
    expect(page.locator(".graph path")).to_have_attribute("d", re.compile(r"M[\d.]+ "))
    page.locator(".neighbours").get_by_role("link", name="cat").click()
    expect(languages).to_contain_text(html)
    hypernym = page.locator(".branch", has_text="is a kind of").get_by_role("link").first
    word = hypernym.inner_text()
    hypernym.click()
    expect(page.locator(".headword")).to_have_text(word)

    visit(page, "browse", q="bnak")
    page.get_by_role("link", name="bank", exact=True).click()
    page.locator(".sense").nth(1).click()
    page.reload()
    expect(page.locator(".names")).to_contain_text("08420278-n")
    visit(page, "browse", q=html)
    expect(page.locator(".empty")).to_contain_text(html)


def test_coverage_drills_down(page):
    visit(page, "coverage")
    cell = page.get_by_role("link", name="Tiny <i>Hebrew</i>, noun")
    expect(cell).to_contain_text("67%")
    page.get_by_label("Synsets with").select_option("with_aligned_gloss")
    expect(cell).to_contain_text("100%")
    page.get_by_label("Synsets with").select_option("with_gloss")
    expect(cell).to_contain_text("67%")
    cell.click()
    expect(page.get_by_role("status")).to_contain_text("1 of 3 synsets")
    page.get_by_role("link", name="נהר").click()
    expect(page.locator(".names")).to_contain_text("09411430-n")


def test_sql(page, html):
    visit(page, "sql")
    page.locator("summary", has_text=re.compile("^glosses$")).click()
    expect(page.get_by_text("The definition", exact=True)).to_be_visible()
    expect(page.locator("form .chip")).to_have_count(5)
    for example in page.locator("form .chip").all():
        with page.expect_response("**/v1/sql") as answered:
            example.click()
        assert answered.value.json()["rows"]

    page.get_by_label("Query").fill(
        "SELECT text, 9007199254740993 AS big FROM glosses WHERE lang = 'he' ORDER BY 1"
    )
    page.get_by_role("button", name="Run").click()
    expect(page.locator("tbody tr").first.locator("td")).to_have_text([html, "9007199254740993"])
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV").click()
    assert html in download.value.path().read_text("utf-8")
    visit(page, "sql", query="DROP VIEW senses")
    expect(page.locator("main").get_by_role("alert")).to_contain_text("Only one SELECT")


def test_no_view_is_wider_than_a_phone(page):
    page.set_viewport_size({"width": 340, "height": 700})
    for view, state, last in [
        ("tag", {"text": f"The dog sat on the bank {'x' * 200}"}, ".word"),
        ("browse", {"q": "dog"}, ".neighbours .chip"),
        ("coverage", {}, ".heat a"),
        ("sql", {"query": "FROM senses"}, ".rows td"),
    ]:
        visit(page, view, **state)
        expect(page.locator(last).first).to_be_visible()
        assert page.locator("html").evaluate("root => root.scrollWidth") <= 340, view


def test_the_token_is_asked_for_once(page, strict):
    page.goto(str(strict.base_url.join("/#/browse?q=dog")))
    token = page.get_by_label("Token", exact=True)
    token.fill("wrong")
    token.press("Enter")
    expect(page.get_by_text("did not accept")).to_be_visible()
    token.fill("s3cret")
    token.press("Enter")
    expect(page.locator(".headword")).to_have_text("dog")
    page.reload()
    expect(page.locator(".headword")).to_have_text("dog")
    expect(token).to_be_hidden()
