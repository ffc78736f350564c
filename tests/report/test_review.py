"""`review`, in headless Chromium."""

from contextlib import ExitStack

import pytest

from corpusdb import Corpus
from tests.floods import BOATS, BRIDGE, LEVEE, MOVED, rows
from tests.pipeline.review.conftest import PEER, SCORES, build
from tests.pipeline.review.serving import served
from tests.report.browsing import PHONE, expect, press

NASTY = '<img src=x onerror="alert(1)"></script>'
VERDICTS = "SELECT label, status, annotator, note FROM correction_history ORDER BY made_at"
SLOW = """() => {
  const quick = fetch;
  fetch = (...asked) => new Promise((done) => setTimeout(done, 100)).then(() => quick(...asked));
}"""


@pytest.fixture
def serve(browser):
    """Starts a server, and gives a function that opens tabs. A script error fails the test."""
    trouble = []
    with ExitStack() as stack:
        context = stack.enter_context(browser.new_context())

        def start(db, *options, **more):
            process, links = stack.enter_context(served(db, *options, **more))

            def open_tab(view="", size=None, who="ann"):
                page = context.new_page()
                page.set_viewport_size(size or page.viewport_size)
                page.on("pageerror", trouble.append)
                page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
                page.goto(f"{links[who]}#dataset=local&docset=flood&{view}")
                expect(page.locator("#topic h1")).to_be_visible()
                return page

            open_tab.process = process
            return open_tab

        yield start
    assert trouble == []


@pytest.fixture
def review(corpus, serve):
    """Opens tabs on a model-labelled docset."""
    build(corpus)
    return serve(corpus.file)


def saved(page):
    expect(page.locator("#saved")).to_have_text("Saved")


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def propose(page, text, name="mine"):
    page.get_by_label("Name").fill(name)
    page.get_by_label("Summary").fill(text)
    click(page, "Propose SCUs")
    expect(page.locator("#score")).to_be_visible(timeout=60_000)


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
        ("positive", "undone", "ann", NASTY),
        ("negative", "undone", "ann", None),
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
    expect(other.locator("#failure")).to_contain_text("Not saved: Your verdict was changed")
    progress(other, 1)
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
    page.get_by_label("Summary").fill(f"{MOVED} The river won.")
    press(page, "Escape 1")
    page.reload()
    click(page, "Annotate")
    propose(page, page.get_by_label("Summary").input_value(), NASTY)
    expect(page.get_by_role("button", name="Finish")).to_be_disabled()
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
    page.reload()
    expect(page.locator(".scu")).to_have_count(count - 1)
    press(page, "u u")
    expect(page.locator("#saved")).to_have_text("Undid the merge")
    expect(page.locator(".scu")).to_have_count(count + 1)


def test_the_overview_and_the_search_come_from_the_server(review):
    page = review()
    press(page, "o")
    expect(page.locator("tbody th")).to_have_text(["flood"])
    page.fill("#search", "fishing BOATS")
    page.click("#results a")
    expect(page.locator(".sentence.target")).to_have_text(BOATS)


@pytest.mark.parametrize("kind", ["sqlite", "postgres"])
def test_two_annotators_work_at_once_and_a_third_settles_their_dispute(serve, request, kind):
    db = request.getfixturevalue("url") if kind == "postgres" else "corpus.db"
    build(corpus := Corpus(db))
    review = serve(db, annotators=("ann", "bo"))
    ann, bo = review("tab=queue"), review("tab=queue", who="bo")
    expect(bo.locator("#annotator")).to_have_text("bo")
    press(ann, "a")
    progress(ann, 1)
    bo.reload()
    progress(bo, 0)
    expect(bo.locator(".answer")).to_have_count(0)
    for page, keys in ((bo, "r"), (ann, "a"), (bo, "a"), (ann, "r"), (bo, "r")):
        press(page, keys)
    for page in ann, bo:
        progress(page, 3)
        press(page, "5")
    propose(ann, PEER)
    bo.reload()
    click(bo, "mine")
    expect(bo.locator("#score")).to_be_visible()
    for page, keys in ((ann, "a a a"), (bo, "a r r")):
        press(page, keys)
        click(page, "Finish")
    for page in ann, bo:
        expect(page.locator("#content")).to_contain_text("It is in the corpus")
    assert [row[:2] for row in rows(corpus, SCORES)] == [("mine", "ann"), ("mine", "bo")]
    assert [row["level"] for row in corpus.agreement(disputed=True)] == ["peer", "peer", "link"]

    cy = serve(db, "--adjudicate", annotators=["cy"])("tab=queue", who="cy")
    expect(cy.locator(".answers").first.locator(".answer")).to_have_text(["annyes", "bono"])
    press(cy, "a")
    progress(cy, 1)
    assert corpus.agreement(disputed=True)[-1]["settled_by"] == "adjudication"
    press(cy, "1")
    labels = rows(corpus, "SELECT label FROM sentence_label ORDER BY position")
    assert cy.evaluate("docset.sentences.map((each) => each.label)") == [
        label for (label,) in labels
    ]


def test_keys_that_are_pressed_during_a_save_are_kept_and_a_held_one_counts_once(corpus, serve):
    build(corpus, documents=[[f"Residents were moved on day {day}." for day in range(25)]])
    for position in range(25):
        where = {"docset": "flood", "document": "flood-1", "position": position, "scu": 1}
        corpus.correct(**where, label="negative", annotator="bo")
    page = serve(corpus.file)("tab=queue")
    page.evaluate(SLOW)
    for _ in range(5):
        page.keyboard.down("r")
    page.keyboard.up("r")
    press(page, "a " * 10 + "u r " + "a " * 10)
    expect(page.locator("#progress")).to_contain_text("21 of ", timeout=20_000)
    saved(page)
    current = [row[0] for row in rows(corpus, VERDICTS) if row[1:3] == ("current", "ann")]
    assert current == ["negative", *["positive"] * 9, "negative", *["positive"] * 10]


def test_a_key_first_shows_a_proposal_that_is_off_the_screen(review, corpus):
    page = review("tab=annotate", {"width": 900, "height": 400})
    propose(page, "\n".join([MOVED, *[f"It rained on day {n}." for n in range(30)]]))
    expect(page.locator("li.current")).not_to_be_in_viewport()
    press(page, "a")
    expect(page.locator("li.current")).to_be_in_viewport()
    marks = "SELECT count(*) FROM study_history WHERE action = 'mark'"
    assert rows(corpus, marks) == [(0,)]
    press(page, "a")
    saved(page)
    assert rows(corpus, marks) == [(1,)]


def test_the_second_of_two_equal_words_can_be_linked(review, corpus):
    page, start = review(), BOATS.rindex("street")
    select = """([element, start]) => {
      const text = document.querySelector(element).firstChild;
      getSelection().setBaseAndExtent(text, start, text, start + 6);
    }"""
    page.evaluate(select, ["#sentence-2", start])
    click(page, "Link these words")
    page.keyboard.type("levee\n")
    saved(page)
    assert rows(corpus, "SELECT span_start FROM correction_history") == [(start,)]


def test_blind_annotators_choose_a_stored_peer_with_no_name(corpus, serve):
    build(corpus, peers=[{"id": "big-system", "text": MOVED}])
    page = serve(corpus.file, "--blind")("tab=annotate")
    page.click("#peers button")
    expect(page.locator("#draft")).to_have_text(MOVED)
    expect(page.locator("#content li")).to_have_count(0)
    assert "big-system" not in page.content() + page.url


def test_the_embedding_judge_proposes_a_paraphrase(corpus, serve, pretrained):
    build(corpus)
    page = serve(corpus.file, judge="embedding")("tab=annotate")
    propose(page, "Four thousand residents were evacuated to schools.")
    expect(page.locator("li.current")).to_contain_text("model-labelled")
    press(page, "a")
    click(page, "Finish")
    expect(page.locator("#content")).to_contain_text("It is in the corpus")
    assert rows(corpus, "SELECT scu_count FROM peer_score") == [(1,)]
