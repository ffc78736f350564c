"""The report, in headless Chromium."""

import json
import shutil

import pytest

from corpusdb import Corpus, CorpusError
from tests.floods import BOATS, BRIDGE, LEVEE, MOVED
from tests.formats.readers import test_aligned
from tests.invented import write


def expect(locator):
    # Not at the top, since `make test` collects this file without installing Playwright.
    from playwright import sync_api

    return sync_api.expect(locator)


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    from benchmarks.report_page import launch

    if not shutil.which("chromium"):
        pytest.skip("chromium is not installed")
    with sync_playwright() as playwright, launch(playwright) as chromium:
        yield chromium


@pytest.fixture
def show(browser, tmp_path):
    """Opens a corpus's report. Any script error, dialog or request fails the test."""
    page, trouble = browser.new_page(), []
    page.on("pageerror", trouble.append)
    page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
    page.on("console", lambda message: trouble.append(message.text))
    page.on("request", lambda r: r.is_navigation_request() or trouble.append(r.url))

    def open_report(corpus, **options):
        corpus.report(tmp_path / "report.html", **options)
        page.goto((tmp_path / "report.html").as_uri())
        return page

    yield open_report
    page.close()
    assert trouble == []


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def test_the_overview_plots_coverage_and_scores_and_leads_to_a_docset(built, show):
    page = show(built)
    heights = [
        float(page.get_attribute(f"rect.{kind}", "height")) for kind in ("positive", "negative")
    ]
    assert heights[0] == pytest.approx(4 * heights[1], rel=0.01)
    expect(page.locator("svg g:has(.mean)")).to_contain_text(["0.600", "0.600"])
    page.click("rect.positive")
    expect(page.locator("#topic h1")).to_have_text("D9901 Floods")
    page.go_back()
    expect(page.locator("#overview")).to_be_visible()


def test_spans_are_shaded_by_weight_and_a_click_shows_the_scu(built, show):
    page = show(built)
    page.click("table a")
    marks = page.locator("#content mark")
    expect(marks).to_have_text(["broke through the eastern levee", MOVED, MOVED, BRIDGE[:-20]])
    shades = marks.evaluate_all("all => all.map(mark => getComputedStyle(mark).backgroundColor)")
    assert len(set(shades)) == 3
    marks.nth(1).click()
    expect(page.locator("#detail li p")).to_have_text(
        ["Thousands left home", "Residents were evacuated", MOVED, MOVED, MOVED]
    )
    expect(page.locator("#content mark.chosen")).to_have_count(2)
    page.click("#detail [data-summary]")
    expect(page.locator("article.target h2")).to_contain_text("Peer 2 (annotator 7)")


def test_each_peer_sentence_stands_beside_its_source(built, show):
    page = show(built)
    page.click("table a")
    page.click("text=Peers")
    row = page.locator(".pair", has_text="The old stone bridge collapsed")
    peer, source = row.locator("> p"), row.locator(".sources")
    expect(source).to_contain_text(BRIDGE)
    assert peer.bounding_box()["x"] + peer.bounding_box()["width"] <= source.bounding_box()["x"]
    source.locator(".link").click()
    expect(page.locator(".sentence.target")).to_contain_text(BRIDGE)
    page.click("#tabs >> text=References")
    expect(page.locator("#content article").first.locator("mark")).to_have_text(
        ["A levee failed", "Thousands left home", "a bridge fell"]
    )


def test_filter_and_search(built, show):
    page = show(built)
    page.fill("#search", "FISHING  boats")
    expect(page.locator("#results li p")).to_have_text([BOATS])
    page.click("#results a")
    expect(page.locator(".sentence.target")).to_have_text(BOATS)
    page.click("[data-label=positive]")
    expect(page.locator("#content .sentence")).to_have_count(4)
    page.fill("#search", "river (")
    expect(page.locator("#content .sentence")).to_have_count(0)
    page.fill("#search", "river")
    expect(page.locator("#content .sentence")).to_contain_text([LEVEE])


def test_the_keyboard_alone_is_enough(corpus, show):
    corpus.demo()
    page = show(corpus)
    press(page, "Tab Enter")
    expect(page.locator("#topic h1")).to_contain_text("D9901")
    press(page, "] j ArrowDown")
    expect(page.locator("#topic h1")).to_contain_text("D9902")
    second = page.locator(".scu").nth(1)
    expect(second).to_be_focused()
    expect(page.locator("#detail h2")).to_have_text(second.locator("span").inner_text())
    press(page, "Escape n")
    expect(page.locator("#detail")).to_be_hidden()
    press(page, "Enter")
    expect(page.locator("#content .chip.chosen").first).to_be_focused()
    press(page, "f f")
    expect(page.locator("[data-label=negative]")).to_have_attribute("aria-pressed", "true")
    press(page, "2 / j o Enter")
    expect(page.locator("#search")).to_have_value("jo")
    expect(page.locator("#status")).to_contain_text("peer")
    press(page, "?")
    expect(page.locator("#help")).to_be_visible()
    press(page, "Escape o")
    expect(page.locator("#overview")).to_be_visible()


def test_markup_in_any_text_or_name_is_shown_as_text(corpus, show, tmp_path):
    nasty = '</script><script>alert(1)</script><!--<img src=x onerror="alert(2)"> $script &amp;'
    story = f"\U0001f30a\U0001f30a The page said {nasty} and no more."
    peer = {"id": nasty, "text": story, "scus": [{"uid": 1, "text": "page said"}]}
    line = dict.fromkeys(("docset", "dataset", "title", "narrative"), nasty)
    line |= {"documents": [{"id": nasty, "text": story}], "scus": [nasty], "peers": [peer]}
    corpus.build(write(tmp_path / "in", {"a.jsonl": json.dumps(line)}))
    page = show(corpus)
    expect(page.locator("tbody th, tbody td").first).to_have_text(nasty)
    page.click("table a")
    expect(page.locator("#content")).to_contain_text(story)
    expect(page.locator("#content mark")).to_have_text("page said")
    press(page, "j 2")
    expect(page.locator("#detail h2")).to_have_text(nasty)
    expect(page.locator(".pair > p mark")).to_have_text("page said")
    assert page.locator("img, main script").count() == 0


def test_inferred_sentences_are_marked(corpus, show, tmp_path):
    corpus.build(write(tmp_path / "mysumm", test_aligned.FILES))
    page = show(corpus, docset="flood7")
    page.click("table a")
    expect(page.locator("#content .inferred mark")).to_have_text([LEVEE, BRIDGE])
    expect(page.locator("#chooser option")).to_have_text(["Overview", "flood7"])


def test_every_view_of_duc_2006_opens_with_one_docset_drawn_at_a_time(duc_file, show):
    page = show(Corpus(duc_file), dataset="duc2006")
    assert page.locator("*").count() < 2000
    for _ in range(50):
        press(page, "] j 2 3 1")
    expect(page.locator("#topic h1")).to_contain_text("D0650")
    assert page.locator("*").count() < 6000


def test_the_demo_writes_its_report_beside_the_corpus(run, tmp_path):
    (tmp_path / "out").mkdir()
    assert "demo-report.html" in run("demo", "--db", "out/demo.db").stdout
    assert "model-labelled" in (tmp_path / "out" / "demo-report.html").read_text()


def test_a_report_does_not_overwrite_the_corpus(built):
    with pytest.raises(CorpusError, match=r"end the name in \.html"):
        built.report("corpus.db")


def test_what_a_model_made_is_called_so_and_shades_nothing(corpus, show, tmp_path):
    line = {"docset": "bare", "documents": [f"{LEVEE} {BOATS}"], "references": [LEVEE]}
    corpus.build(write(tmp_path / "in", {"a.jsonl": json.dumps(line)}))
    corpus.autopyramid(similarity="lexical")
    corpus.autolabel(similarity="lexical")
    page = show(corpus)
    expect(page.locator(".tiles")).to_contain_text("model-labelled links1")
    page.click("table a")
    expect(page.locator("#pyramid")).to_contain_text("made by a model")
    page.click(".scu")
    expect(page.locator("#detail h3").last).to_have_text("Model-labelled sentences 1")
    expect(page.locator("#detail li p").last).to_have_text(LEVEE)
    expect(page.locator("#content mark")).to_have_count(0)
