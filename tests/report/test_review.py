"""`review`, in headless Chromium."""

import json
from pathlib import Path

import pytest

from tests.floods import BOATS, BRIDGE, LEVEE, MOVED, rows
from tests.pipeline.review.serving import served
from tests.report.browsing import PHONE, expect, press

NASTY = '<img src=x onerror="alert(1)"></script>'
VERDICTS = "SELECT label, status, annotator, note FROM correction_history ORDER BY made_at"


@pytest.fixture
def review(corpus, browser):
    """Opens tabs on a model-labelled docset. A script error or a dialog fails the test."""
    references = [f"{LEVEE} {MOVED}", f"{MOVED} {BRIDGE}"]
    line = {"docset": "flood", "documents": [f"{LEVEE} {MOVED} {BOATS} {BRIDGE}"]}
    Path("a.jsonl").write_text(json.dumps(line | {"references": references}))
    corpus.build("a.jsonl", autolabel=True, similarity="lexical")
    trouble = []
    with served(corpus.file) as (process, address), browser.new_context() as context:

        def open_tab(view="", size=None):
            page = context.new_page()
            page.set_viewport_size(size or page.viewport_size)
            page.on("pageerror", trouble.append)
            page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
            page.goto(f"{address}#dataset=local&docset=flood&{view}")
            expect(page.locator("#topic h1")).to_contain_text("flood")
            return page

        open_tab.process = process
        yield open_tab
    assert trouble == []


def progress(page, done):
    expect(page.locator("#progress")).to_contain_text(f"{done} of ")
    expect(page.locator("#saved")).not_to_contain_text("Saving")


def test_the_queue_is_worked_by_one_key_at_a_time(review, corpus):
    page = review("tab=queue")
    first = page.inner_text(".card h2")
    assert page.inner_text(".passage .current") in (LEVEE, MOVED, BRIDGE)
    page.fill("#note", NASTY)
    press(page, "Escape a")
    progress(page, 1)
    press(page, "s r")
    progress(page, 2)
    press(page, "u")
    progress(page, 1)
    press(page, "u u")
    progress(page, 0)
    expect(page.locator(".card h2")).to_have_text(first)
    assert rows(corpus, VERDICTS) == [
        ("positive", "replaced", "ann", NASTY),
        ("negative", "replaced", "ann", None),
        *[("withdrawn", "withdrawn", "ann", None)] * 2,
    ]


def test_on_a_phone_the_queue_is_worked_by_touch_and_a_note_stays_text(review, corpus):
    page = review("tab=queue", PHONE)
    expect(page.get_by_role("button", name="Reject")).to_be_in_viewport()
    page.fill("#note", NASTY)
    page.get_by_role("button", name="Reject").click()
    progress(page, 1)
    assert page.evaluate("content.scrollWidth") == PHONE["width"]
    page.click("#tabs >> text=Documents")
    page.click("#content .chip.rejected[data-scus]")
    page.click("text=Details")
    expect(page.locator("#detail")).to_contain_text(f": {NASTY}")


def test_selected_words_are_linked_to_an_scu_found_by_typing(review, corpus):
    page = review()
    page.locator(".sentence", has_text=BOATS).dblclick(position={"x": 8, "y": 8})
    word = page.evaluate("String(getSelection())").strip()
    page.get_by_role("button", name="Link these words").click()
    page.keyboard.type("stone bridge\n")
    expect(page.locator("#content mark.corrected")).to_have_text(word)
    ((text, label),) = rows(corpus, "SELECT text, scu_label FROM sentence_scu")
    assert text == BOATS and "bridge" in label


def test_a_sentence_is_linked_by_keyboard_alone(review, corpus):
    page = review()
    press(page, ". . . l")
    page.keyboard.type("levee\n")
    expect(page.locator("#content mark.corrected")).to_have_text(BOATS)


def test_a_second_tab_cannot_overwrite_what_it_has_not_seen(review, corpus):
    one, other = review("tab=queue"), review("tab=queue")
    press(one, "a")
    progress(one, 1)
    press(other, "r")
    expect(other.locator("#failure")).to_contain_text("Not saved: This verdict was changed")
    expect(other.locator("#content")).to_contain_text("confirmed by ann")
    assert rows(corpus, VERDICTS) == [("positive", "current", "ann", None)]


def test_a_killed_server_loses_nothing_and_the_next_save_shows_as_failed(review, corpus):
    page = review("tab=queue")
    press(page, "a")
    progress(page, 1)
    review.process.kill()
    review.process.wait()
    press(page, "a")
    expect(page.locator("#failure")).to_contain_text("Not saved: the server does not answer")
    progress(page, 1)
    assert len(rows(corpus, VERDICTS)) == 1


def test_a_peer_is_annotated_from_the_judges_proposals(review, corpus):
    page = review("tab=annotate")
    page.get_by_label("Name").fill(NASTY)
    page.get_by_label("Summary").fill(f"{MOVED} The river won.")
    page.click("text=Propose SCUs")
    expect(page.locator("#score")).to_contain_text("Score 0.0000, or 0.")
    press(page, "a")
    expect(page.locator("#draft mark.corrected")).to_have_text(MOVED)
    press(page, "l")
    press(page, "l e v e e Tab")
    page.keyboard.type("river won\n")
    expect(page.locator("#draft mark.corrected")).to_have_count(2)
    assert rows(corpus, "SELECT * FROM peer_score") == []
    page.get_by_role("button", name="Finish").click()
    expect(page.locator("#content")).to_contain_text("It is in the corpus")
    ((peer, score),) = rows(corpus, "SELECT peer, modified_score FROM peer_score")
    expect(page.locator("#score")).to_contain_text(f"Score {score:.4f}")
    assert peer == NASTY and score > 0.5


def test_a_models_scus_are_reworded_split_merged_and_deleted(review, corpus):
    page = review("scu=1")
    count = page.locator(".scu").count()

    def change(verb, typed, scus):
        page.locator("#detail").get_by_role("button", name=verb, exact=True).click()
        for label, text in typed.items():
            page.get_by_label(label).fill(text)
        press(page, "Enter")
        expect(page.locator("#editor")).to_be_hidden()
        expect(page.locator(".scu")).to_have_count(scus)

    change("Reword", {"What it means": NASTY}, count)
    expect(page.locator("#detail h2")).to_have_text(NASTY)
    change("Split", {"The first SCU": "People left", "The second SCU": "Many did"}, count + 1)
    page.click(".scu >> text=People left")
    change("Merge", {"Find the SCU": "many did"}, count)
    assert rows(corpus, "SELECT scu_label, weight FROM scu_weight WHERE model IS NULL") == [
        ("People left", 2)
    ]
    change("Delete", {}, count - 1)


def test_the_overview_and_the_search_come_from_the_server(review):
    page = review()
    press(page, "o")
    expect(page.locator("tbody th")).to_have_text(["flood"])
    page.fill("#search", "fishing BOATS")
    page.click("#results a")
    expect(page.locator(".sentence.target")).to_have_text(BOATS)
