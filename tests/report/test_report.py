"""The report, in headless Chromium."""

import json

import pytest

from corpusdb import Corpus, CorpusError
from tests.floods import BOATS, BRIDGE, LEVEE, MOVED
from tests.formats.readers import test_aligned
from tests.invented import write
from tests.report.browsing import PHONE, expect, press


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
    expect(page.locator("#results li p")).to_have_text([BOATS, f"{LEVEE} {BOATS}"])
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
    page.focus("tbody a")
    press(page, "Enter")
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
    expect(page.locator("#content mark.inferred")).to_have_text([LEVEE, BRIDGE])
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


def test_what_a_model_made_is_called_so_and_shaded_apart(corpus, show, tmp_path):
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
    expect(page.locator("#content mark:not(.model)")).to_have_count(0)
    expect(page.locator("#content mark.model")).to_have_count(1)


def test_a_sentence_that_is_in_several_documents_shows_the_candidates(corpus, show, tmp_path):
    documents = [f"{LEVEE} The mayor said no.", f"{BOATS} Later the mayor said no more."]
    peer = {
        "text": f"{LEVEE}\nMayor said.\nCats purr softly.",
        "scus": [{"uid": 1, "text": "levee"}],
    }
    line = {"docset": "a", "documents": documents, "scus": ["A levee broke"], "peers": [peer]}
    corpus.build(write(tmp_path / "in", {"a.jsonl": json.dumps(line)}))
    page = show(corpus)
    press(page, "] 2")
    sources = page.locator(".sources")
    expect(sources.nth(1).locator(".link")).to_have_text(["a-1", "a-2"])
    expect(sources.nth(2)).to_have_text("not found in the source")


def test_back_returns_to_the_same_place_and_each_view_has_a_title(demo, show):
    page = show(demo)
    titles = {page.title()}
    press(page, "] 2")
    page.select_option("#jump", index=4)
    titles.add(page.title())
    page.mouse.move(700, 500)
    (link := page.locator("#content .link").last).scroll_into_view_if_needed()
    top = page.evaluate("content.scrollTop")
    link.click()
    titles.add(page.title())
    page.go_back()
    expect(page.locator("#jump")).to_be_visible()
    assert page.evaluate("content.scrollTop") == top > 500 and len(titles) == 3


def test_the_places_of_an_scu_are_counted_and_kept_in_the_address(demo, show):
    page = show(demo)
    press(page, "] j 2")
    count = page.locator("#content .chip.chosen").count()
    for _ in range(3):
        page.click("[aria-label='Next place']")
    page.click("[aria-label='Previous place']")
    page.reload()
    expect(page.locator("#place")).to_have_text(f"2 of {count}")
    expect(page.locator("#content .chip.chosen").nth(1)).to_contain_class("target")
    expect(page.locator("[aria-label='Previous place']")).to_be_focused()


def test_a_search_hides_none_of_the_chosen_scus_evidence(built, show):
    page = show(built)
    press(page, "] /")
    page.keyboard.type("left home\n")
    page.click(".scu")
    expect(page.locator("#content .sentence mark.chosen")).to_have_text([MOVED, MOVED])


@pytest.mark.parametrize(
    "query",
    ['"we didn\'t go"', "mayor's office (north), she", "did n't go", "WIRE-7", "quiet harbour"],
)
def test_search_finds_other_quotes_and_spacing_ids_and_references(corpus, show, tmp_path, query):
    text = "\u201cWe didn\u2019t go\u201d. At the mayor 's office -LRB- north -RRB- , she left."
    line = {"docset": "a", "documents": [{"id": "wire-7", "text": text}]}
    corpus.build(
        write(tmp_path, {"a.jsonl": json.dumps(line | {"references": ["A quiet harbour."]})})
        / "a.jsonl"
    )
    page = show(corpus)
    page.fill("#search", query)
    expect(page.locator("#results .hit")).to_have_count(1)
    page.click("#results a")
    page.click("#tabs >> text=Documents")
    page.fill("#search", query)
    expect(page.locator("#content .hit")).to_have_count(1)


def test_the_scus_pane_is_one_tab_away_and_keys_work_after_the_list(demo, show):
    page = show(demo)
    page.focus("#chooser")
    page.select_option("#chooser", label="D9902")
    press(page, "j Tab")
    expect(page.locator("#detail .close")).to_be_focused()
    press(page, "n Tab")
    expect(page.locator("#detail")).to_be_focused()


def test_on_a_phone_the_text_has_most_of_the_screen(demo, show):
    page = show(demo)
    page.set_viewport_size(PHONE)
    page.click("table a")
    page.click("#drawer")
    page.click(".scu")
    expect(page.locator("#detail h2")).to_be_visible()
    box = page.locator("#content").bounding_box()
    assert box["height"] > 0.7 * PHONE["height"] and box["width"] == PHONE["width"]
    page.click("text=Details")
    expect(page.locator("#detail h3").first).to_be_visible()


def test_the_least_labelled_docset_is_a_click_away(demo, show):
    shares = "SELECT docset FROM topic_coverage ORDER BY 1.0 * (positive + negative) / sentences"
    order, page = [row["docset"] for row in demo.query(shares)], show(demo)
    for wanted in order, order[::-1]:
        page.click("thead >> text=labelled")
        expect(page.locator("tbody th")).to_have_text(wanted)


def test_each_origin_of_a_label_looks_different_and_is_in_the_legend(demo, show):
    demo.autolabel(similarity="lexical")
    for link, label in zip(
        demo.query("SELECT * FROM sentence_scu WHERE docset = 'D9901'"),
        ("positive", "negative"),
        strict=False,
    ):
        demo.correct(
            **{k: link[k] for k in ("docset", "document", "position")},
            scu=link["scu_uid"],
            label=label,
        )
    page = show(demo)
    page.click("table a")
    expect(page.locator(".legend .sample")).to_have_text(
        ["corrected by a person", "model-labelled sample", "model-labelled", "rejected by a person"]
    )
    looks = page.locator("#content mark").evaluate_all(
        "all => all.map(mark => [mark.classList[1], getComputedStyle(mark).textDecorationStyle])"
    )
    assert dict(looks) == {"annotated": "solid", "corrected": "double", "model": "wavy"}
