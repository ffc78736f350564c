"""The reader finds the view, the scroll and the focus that they left."""

import json

import pytest

from tests.floods import BOATS, BRIDGE, LEVEE, MOVED
from tests.invented import write
from tests.report.browsing import SIZES, expect, press

LONG = f"It rained {'and rained ' * 120}until the levee broke."
FILLER = [f"Nothing happened in village {number} that day." for number in range(30)]


@pytest.fixture
def page(corpus, show, tmp_path):
    """Thirty docsets. In the first, SCU 1 has twelve places far apart, each in its own peer."""
    said = [f"The levee at mile {number} broke on day {number}." for number in range(12)]
    document = [text for each in said for text in (*FILLER[:8], each)] + [LONG, LEVEE, MOVED]
    document = [
        f"{text[:-1]}, part {n}." if text in FILLER else text for n, text in enumerate(document)
    ]
    peers = [{"text": f"{text}\n{LONG}", "scus": [{"uid": 1, "text": "levee"}]} for text in said]
    lines = [{"docset": "a", "documents": [document], "scus": ["A levee broke"], "peers": peers}]
    lines += [{"docset": f"b{n}", "documents": [[BOATS, BRIDGE, *FILLER[:n]]]} for n in range(29)]
    corpus.build(write(tmp_path / "in", {"a.jsonl": "\n".join(map(json.dumps, lines))}))
    return show(corpus)


def top(page, pane="content"):
    return page.evaluate(f"{pane}.scrollTop")


def test_back_from_a_search_is_the_overview_and_from_a_hit_the_results(page):
    page.locator("tbody a").last.focus()
    before = top(page, "overview")
    press(page, "/")
    page.keyboard.type("village\n")
    (hit := page.locator("#results a").nth(150)).focus()
    among = top(page, "results")
    press(page, "Enter")
    expect(page.locator(".sentence.target .hit")).to_have_text("village")
    page.go_back()
    expect(hit).to_be_focused()
    assert top(page, "results") == among > 0
    page.go_back()
    expect(page.locator("#overview")).to_be_visible()
    assert top(page, "overview") == before > 0


def test_peers_keeps_its_scroll_and_focus_through_back_forward_tabs_and_a_reload(page):
    press(page, "] 2")
    links = page.locator("#content .link")
    links.nth(14).focus()
    before = top(page)
    press(page, "Enter")
    expect(page.locator(".sentence.target")).to_be_focused()
    for move in (
        page.go_back,
        lambda: (page.go_forward(), page.go_back()),
        page.reload,
        lambda: press(page, "1 2"),
    ):
        move()
        expect(links.nth(14)).to_be_focused()
        assert top(page) == before > 1000
    press(page, "Tab")
    expect(links.nth(15)).to_be_focused()
    before = top(page)
    page.click("#tabs >> text=Documents")
    page.click("#tabs >> text=Peers")
    assert top(page) == before


def test_a_bookmark_opens_at_its_scu_or_span_and_n_goes_on_from_there(page):
    def bookmarked():
        (other := page.context.browser.new_page(viewport={"width": 1000, "height": 300})).goto(
            page.url
        )
        return other

    press(page, "] j")
    with bookmarked() as other:
        expect(other.locator("#content mark.chosen").first).to_be_in_viewport()
    (tenth := page.locator("#content mark").nth(9)).click()
    expect(tenth).to_be_in_viewport()
    with bookmarked() as other:
        expect(other.locator("#content mark").nth(9)).to_be_in_viewport()
    press(page, "n")
    expect(page.locator("#place")).to_have_text("11 of 12")


def test_a_tables_sort_outlasts_a_docset_and_a_reload(page):
    for _ in range(2):
        page.click("thead >> text=sentences")
    order = page.locator("tbody th").all_inner_texts()
    assert order[:2] == ["a", "b28"]
    page.click("tbody a")
    page.click("#home")
    page.reload()
    expect(page.locator("tbody th")).to_have_text(order)


def test_the_lists_keep_the_focus_while_the_arrows_move_through_them(page):
    page.focus("#chooser")
    press(page, "ArrowDown ArrowDown ArrowDown")
    expect(page.locator("#topic h1")).to_have_text("b1")
    press(page, "ArrowUp ArrowUp Escape 2")
    page.focus("#jump")
    press(page, "ArrowDown ArrowDown ArrowDown")
    expect(page.locator("#jump")).to_be_focused()
    expect(page.locator("#content article").nth(2)).to_have_class("target")
    expect(page.locator("article.target h2")).to_be_in_viewport()


@pytest.mark.parametrize("size", SIZES.values(), ids=SIZES)
def test_on_any_screen_the_text_has_room_and_a_link_shows_the_sentences_start(page, size):
    page.set_viewport_size(size)
    heights = page.locator("svg text:visible").evaluate_all(
        "all => all.map(e => e.getBoundingClientRect().height)"
    )
    assert min(heights) >= 11 and page.evaluate("overview.scrollWidth") <= size["width"]
    press(page, "] j 2")
    page.locator(".sources", has_text="It rained").first.locator(".link").click()
    start = page.locator(".sentence.target").evaluate("e => e.getClientRects()[0].toJSON()")
    seen = (
        "([x, y]) => Boolean(document.elementFromPoint(x + 5, y + 2).closest('.sentence.target'))"
    )
    assert page.evaluate(seen, [start["x"], start["y"]])
    assert page.locator("#content").bounding_box()["height"] > 0.55 * size["height"]


def test_back_closes_the_drawer(page):
    page.set_viewport_size(SIZES["phone"])
    press(page, "] 2")
    page.click("#drawer")
    page.go_back()
    expect(page.locator("#pyramid")).to_be_hidden()


def test_a_phrase_is_found_across_a_sentences_end(page):
    page.fill("#search", "on Wednesday. Four thousand")
    expect(page.locator("#results li p")).to_have_text([f"{LEVEE} {MOVED}"])
    page.click("#results a")
    expect(page.locator("#content .hit")).to_have_text(["on Wednesday.", "Four thousand"])
    page.fill("#search", "Wednesday. Four")
    expect(page.locator("#content .sentence")).to_have_text([LEVEE, MOVED])


def test_hits_that_the_filter_hides_are_mentioned(page):
    press(page, "] f")
    page.fill("#search", "levee")
    expect(page.locator("#status")).to_contain_text("The filter hides 2 sentences")
    page.click("text=Show all")
    expect(page.locator("#content .sentence")).to_have_count(14)
