"""Times the report of DUC 2006 in Chromium: `python -m benchmarks.report_page`.

The peer is a plain page of the same documents, which a browser has to lay out all at once.
"""

import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from html import escape
from pathlib import Path

from playwright.sync_api import Browser, Page, Playwright, sync_playwright

from benchmarks import shared
from corpusdb import Corpus

_OFFLINE = (
    *("--disable-gpu", "--disable-quic", "--no-first-run"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
)
_PAINTED = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"


def launch(playwright: Playwright) -> Browser:
    """The system's Chromium, headless."""
    return playwright.chromium.launch(executable_path=shutil.which("chromium"), args=_OFFLINE)


def _seconds(page: Page, action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    page.evaluate(_PAINTED)
    return time.perf_counter() - start


def _round(browser: Browser, plain: Path, report: Path) -> dict[str, float]:
    with browser.new_page() as page:
        times = {"load the plain page": _seconds(page, lambda: page.goto(plain.as_uri()))}
    with browser.new_page() as page:
        press = page.keyboard.press
        times["load the report"] = _seconds(page, lambda: page.goto(report.as_uri()))
        page.fill("#search", "water")
        times["search all docsets"] = _seconds(page, lambda: press("Enter"))
        times["open a docset"] = _seconds(page, lambda: press("]"))
        times["choose an SCU"] = _seconds(page, lambda: press("j"))
    return times


def main() -> None:
    if not shared.is_present():
        sys.exit(shared.MISSING)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        corpus, plain, report = (
            Corpus(Path(folder, "duc.db")),
            Path(folder, "a.html"),
            Path(folder, "b.html"),
        )
        corpus.build(shared.DUC[0])
        corpus.report(report)
        sentences = corpus.query("SELECT text FROM sentence_label")
        plain.write_text(
            "<!DOCTYPE html>" + "".join(f"<p>{escape(row['text'])}" for row in sentences)
        )
        with launch(playwright) as browser:
            rounds = [_round(browser, plain, report) for _ in range(5)]
        print(f"The report is {report.stat().st_size / 1e6:.1f} MB.\n")
    medians = {step: statistics.median(each[step] for each in rounds) for step in rounds[0]}
    print("| what | seconds | times faster than the plain page |\n| --- | --- | --- |")
    for step, seconds in medians.items():
        print(f"| {step} | {seconds:.2f} | {medians['load the plain page'] / seconds:.1f} |")


if __name__ == "__main__":
    main()
