"""The page's view of a docset's systems, side by side."""

import json
from pathlib import Path

from corpusdb.judges import JUDGES
from tests.pipeline.score.test_trace import FUSED, INVENTED, SENTENCES, Literal, build
from tests.report.browsing import expect

MARKUP = "<img src=x onerror=alert(1)> won a prize."


def test_each_claim_is_marked_and_one_click_from_its_sources(corpus, show, monkeypatch):
    monkeypatch.setitem(JUDGES, "literal", f"{Literal.__module__}:Literal")
    build(corpus, scus=[FUSED, "Ines Varga praised the crews."])
    systems = {"honest": FUSED, "liar": f"{FUSED} {INVENTED} {MARKUP}"}
    lines = ({"docset": "ferry", "system": k, "summary": v} for k, v in systems.items())
    Path("out.jsonl").write_text("\n".join(map(json.dumps, lines)))
    corpus.evaluate("out.jsonl", judge="literal")
    page = show(corpus)
    page.get_by_role("link", name="ferry").first.click()
    page.locator('[data-tab="systems"]').click()
    liar = page.locator(".systems article", has_text="liar")
    expect(liar.locator("h2")).to_contain_text("model-labelled")
    expect(liar.locator(".claim.unsupported")).to_contain_text([INVENTED, MARKUP])
    expect(liar.locator("summary")).to_have_text(["1 SCU found", "1 SCU not found"])
    liar.locator(".claim.supported").click()
    expect(liar.locator(".cited").first).to_contain_text(SENTENCES[2])
    page.reload()
    expect(liar.locator(".cited").first).to_contain_text(SENTENCES[0])
