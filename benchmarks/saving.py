"""Times the saving of a verdict in `review`, on a DUC docset: `python -m benchmarks.saving`.

It runs from the key press in Chromium until the page says "Saved". The peer is the loading of that
docset from the same server, which a page that asked for it again after each change would wait for.
"""

import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks import shared
from benchmarks.report_page import launch
from corpusdb import Corpus

_DOCSET, _VERDICTS = "D0601", 40
_SAVE = """() => new Promise((done) => {
  const [start, saved] = [performance.now(), document.getElementById("saved")];
  const watch = new MutationObserver(() => {
    if (saved.textContent === "Saved") done(performance.now() - start, watch.disconnect());
  });
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "a", bubbles: true }));
  watch.observe(saved, { childList: true });
})"""
_LOAD = """async (names) => {
  const [start, headers] = [performance.now(), { "Content-Type": "application/json" }];
  const body = JSON.stringify(names);
  await (await fetch("api/docset", { method: "POST", headers, body })).json();
  return performance.now() - start;
}"""


def main() -> None:
    if not shared.is_present():
        sys.exit(shared.MISSING)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        corpus = Corpus(Path(folder, "duc.db"))
        corpus.build(shared.DUC[0])
        corpus.autolabel(docset=_DOCSET, similarity="lexical")
        command = [sys.executable, "-m", "corpusdb", "review", "--no-open", "--port", "0"]
        server = subprocess.Popen(
            [*command, "--db", corpus.name], stdout=subprocess.PIPE, text=True
        )
        with server, launch(playwright) as browser, browser.new_page() as page:
            try:
                assert server.stdout
                page.goto(
                    f"{server.stdout.readline().strip()}#dataset=duc2006&docset={_DOCSET}&tab=queue"
                )
                page.wait_for_selector("#progress")
                saves = [page.evaluate(_SAVE) for _ in range(_VERDICTS)]
                names = {"dataset": "duc2006", "docset": _DOCSET}
                load = statistics.median(page.evaluate(_LOAD, names) for _ in range(5))
            finally:
                server.kill()
        if (stored := len(corpus.correct())) != _VERDICTS:
            sys.exit(f"{stored} of {_VERDICTS} verdicts were stored")
    save = statistics.median(saves)
    print(
        "| saving a verdict | the slowest | loading the docset | times faster |\n|---|---|---|---|"
    )
    print(f"| {save:.0f} ms | {max(saves):.0f} ms | {load:.0f} ms | {load / save:.1f} |")


if __name__ == "__main__":
    main()
