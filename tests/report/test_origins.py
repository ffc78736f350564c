"""Whose each label on the page is, against what SQL says."""

import json
from pathlib import Path

import pytest

from corpusdb import Corpus
from tests.floods import BOATS, BRIDGE, LEVEE, MOVED, WEATHER, rows
from tests.pipeline.review.serving import Annotator
from tests.report.browsing import SIZES, expect, press

AGAIN = "Early on Wednesday the river broke through the eastern levee, officials said."
BOTH = "The eastern levee broke on Wednesday, and four thousand residents were moved to schools."
DOCUMENT = [LEVEE, MOVED, BOATS, BRIDGE, WEATHER, AGAIN, BOTH]
SHOWN = """(all) => all.map((each) => [
  each.closest(".sentence")?.querySelector(".chip") && each.closest(".sentence").textContent,
  each.dataset.scus ?? each.parentElement.closest("[data-scus]")?.dataset.scus,
  each.dataset.origin,
  each.classList.contains(each.dataset.origin),
])"""


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    """`people` has people's pyramid and links of every origin, and `bare` a model's pyramid."""
    peers = [
        {"id": "1", "text": LEVEE, "scus": [{"uid": 1, "text": "eastern levee"}]},
        {"id": "2", "text": BRIDGE, "scus": [3]},
        {"id": "3", "text": BOTH, "scus": [{"uid": 1, "text": BOTH}]},
    ]
    scus = [LEVEE, {"label": MOVED, "weight": 4}, BRIDGE, BOATS, WEATHER]
    lines = [
        {"docset": "people", "documents": [DOCUMENT], "scus": scus, "peers": peers},
        {"docset": "bare", "documents": [DOCUMENT], "references": [f"{LEVEE} {MOVED}"]},
    ]
    folder = tmp_path_factory.mktemp("mixed")
    (file := Path(folder, "a.jsonl")).write_text("\n".join(map(json.dumps, lines)))
    (corpus := Corpus(folder / "mixed.db")).build(file, autolabel=True, judge="lexical")
    for position, scu, label, annotator in (
        (2, 4, "positive", "ann"),
        (4, 5, "negative", "ann"),
        (4, 1, "positive", "ann"),
        (4, 1, "negative", "bo"),
    ):
        where = {"docset": "people", "document": "people-1", "position": position, "scu": scu}
        corpus.correct(**where, label=label, annotator=annotator)
    Annotator(corpus.file, "ann", docset="bare").edit("reword", 1, "A levee broke")
    return corpus


def origins_in_sql(corpus, docset):
    """The origin of each sentence's text and SCU that the page should show."""
    where, found = f"WHERE docset = '{docset}'", {}
    for query in (
        f"SELECT text, scu_uid, 'model' FROM sentence_scu_auto {where}",
        f"SELECT text, scu_uid, label_source FROM sentence_scu {where}",
        f"SELECT text, scu_uid, CASE label WHEN 'negative' THEN 'rejected' ELSE 'disputed' END"
        f" FROM sentence_pair {where} AND verdicts_against > 0 AND label <> 'positive'",
    ):
        found |= {(text, uid): origin for text, uid, origin in rows(corpus, query)}
    return found


def origins_shown(page, selector):
    """The same of the elements that lie in a source sentence."""
    found = set()
    for text, uids, origin, has_look in page.locator(selector).evaluate_all(SHOWN):
        assert has_look
        (sentence,) = (each for each in DOCUMENT if text.startswith(each))
        found |= {((sentence, int(uid)), origin) for uid in uids.split()}
    return found


@pytest.mark.parametrize("docset", ["people", "bare"])
def test_each_origin_in_each_view_is_that_of_sql(mixed, show, docset):
    page, sql = show(mixed), origins_in_sql(mixed, docset)
    linked = {
        pair: origin for pair, origin in sql.items() if origin not in ("rejected", "disputed")
    }
    every = {"annotated", "inferred", "corrected", "model", "rejected", "disputed"}
    assert set(sql.values()) == (every if docset == "people" else {"model"})
    page.click(f"table a >> text={docset}")
    assert origins_shown(page, "#content .sentence .chip") == set(sql.items())
    assert origins_shown(page, "#content .sentence mark") == set(linked.items())
    assert page.locator(".legend .sample").count() == len(set(sql.values()))

    for uid, model in rows(
        mixed, f"SELECT scu_uid, model FROM scu_weight WHERE docset = '{docset}'"
    ):
        own = [origin for (_, scu), origin in linked.items() if scu == uid]
        scu = page.locator(f".scu[data-scus='{uid}']")
        counts = scu.locator(".count").evaluate_all(
            "all => all.map(e => [e.dataset.origin, +e.textContent])"
        )
        assert dict(counts) == {origin: own.count(origin) for origin in own}
        origin = "model" if model else "corrected" if docset == "bare" else "annotated"
        expect(scu.locator(".chip")).to_have_attribute("data-origin", origin)
        scu.click()
        listed = page.locator("#detail li:has([data-sentence]) mark").evaluate_all(
            "all => all.map(e => e.dataset.origin)"
        )
        guessed = (
            f"SELECT 'model' FROM sentence_scu_auto WHERE docset = '{docset}' AND scu_uid = {uid}"
        )
        assert sorted(listed) == sorted(
            [o for o in own if o != "model"] + [o for (o,) in rows(mixed, guessed)]
        )
        press(page, "3")
        marks = page.locator(f"#content :is(mark, .chip)[data-scus='{uid}']")
        assert set(marks.evaluate_all("all => all.map(e => e.dataset.origin)")) == (
            {origin} if docset == "bare" else set()
        )
        press(page, "1")

    press(page, "2")
    in_peers = origins_shown(page, ".sources :is(mark, .chip)")
    assert in_peers <= set(sql.items()) and bool(in_peers) == (docset == "people")
    assert page.locator(".pair > p mark:not(.annotated)").count() == 0

    press(page, "o /")
    page.keyboard.type("e\n")
    hits = page.locator("#results li", has=page.locator(f"a >> text={docset}"))
    for sentence in DOCUMENT:
        hit = hits.filter(has_text=f"{docset}-1,").filter(has_text=sentence)
        said = set(
            hit.locator("small .sample").evaluate_all("all => all.map(e => e.dataset.origin)")
        )
        assert said == {origin for (text, _), origin in sql.items() if text == sentence}


def test_the_overview_counts_the_models_work_apart(mixed, show):
    page = show(mixed)
    titles = page.locator("thead th").all_inner_texts()
    columns = "docset, scus - model_scus, model_scus, by_elimination, model_links"
    for docset, *counts in rows(mixed, f"SELECT {columns} FROM topic_coverage"):
        row = page.locator("tbody tr", has_text=docset).locator("th, td").all_inner_texts()
        cells = dict(zip(titles, row, strict=True))
        names = (
            "SCUs made by people",
            "SCUs made by a model",
            "of them inferred",
            "model-labelled links",
        )
        assert [int(cells[name]) for name in names] == counts
        assert bool(cells["labelled by people"]) == (docset == "people")


def test_a_guess_does_not_darken_peoples_span(mixed, show):
    page = show(mixed)
    page.click("table a >> text=people")
    sentence = page.locator(".sentence", has_text=BOTH)
    assert sentence.locator("mark.model.w4 > mark.annotated.w1").count() > 0
    assert sentence.locator("mark.annotated:not(.w1)").count() == 0


def test_the_places_are_peoples_until_the_models_are_switched_on(mixed, show):
    page = show(mixed)
    page.click("table a >> text=people")
    page.click(".scu[data-scus='1']")
    expect(page.locator("#place")).to_have_text("2 places")
    press(page, "n")
    expect(page.locator("#whose")).to_have_text("by annotators")
    page.click("#guesses")
    press(page, "n n")
    expect(page.locator("#place")).to_have_text("2 of 3")
    guess = "SELECT probability FROM sentence_scu_auto WHERE docset = 'people' AND position = 5"
    expect(page.locator("#whose")).to_have_text(
        f"model-labelled, probability {rows(mixed, guess)[0][0]:.2f}"
    )
    looks = "all => all.map(e => getComputedStyle(e).backgroundColor)"
    people, model = (
        set(page.locator(f"#content mark.chosen.{o}").evaluate_all(looks))
        for o in ("annotated", "model")
    )
    assert people and model and not people & model


@pytest.mark.parametrize("size", SIZES.values(), ids=SIZES)
def test_a_models_pyramid_and_the_demo_are_called_so_at_every_size(mixed, demo, show, size):
    for corpus, name in (mixed, "bare"), (demo, "D9901"):
        page = show(corpus)
        page.set_viewport_size(size)
        page.click(f"table a >> text={name}")
        for tab in "123":
            press(page, tab)
            expect(page.locator("#topic .sample", has_text="model")).to_be_in_viewport()
            expect(page.locator("#content")).not_to_contain_text("by annotators")
        expect(page.locator(".legend")).to_contain_text("model-labelled")
