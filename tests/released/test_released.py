"""Release 0.5.0's rows, checksums and public names, as `transcript` and `names` recorded them."""

import json

import pytest

from corpusdb.commands import cli
from tests.released import names, transcript

NAMES = json.loads((transcript.HERE / "names.json").read_text())


def test_each_command_gives_the_released_rows_checksums_and_settings(monkeypatch):
    for variable, value in transcript.WITHOUT_OPTIONAL_PARTS.items():
        monkeypatch.setenv(variable, value)
    assert list(transcript.of_demo()) == (transcript.HERE / "demo.txt").read_text().splitlines()


def takes(now, released):
    """Whether every call that fitted the released arguments fits those of today."""
    by_place = [each for each in released if not each.startswith("keyword ")]
    added = [each for each in now if each not in released]
    is_optional = all("=" in each or each.startswith("*") for each in added)
    return now[: len(by_place)] == by_place and set(released) <= set(now) and is_optional


def test_each_public_name_imports_from_its_released_path_and_takes_its_arguments():
    found = {path: names.arguments(names.find(path)) for path in NAMES if ":" in path}
    changed = {path: now for path, now in found.items() if not takes(now or [], NAMES[path] or [])}
    assert changed == {}


@pytest.mark.parametrize("command", [name for name in NAMES if ":" not in name])
def test_each_command_has_its_released_flags_and_choices(command):
    assert set(NAMES[command]) <= set(names.options(cli.commands[command]))
