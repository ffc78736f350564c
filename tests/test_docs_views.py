import re
import tomllib
from pathlib import Path

import pytest

from corpusdb.db.schema import metadata
from corpusdb.db.views import view_definitions
from docs import views

PAGE = (Path(__file__).parents[1] / "docs" / "schema.md").read_text("utf-8")


def test_each_view_is_listed_with_its_columns(built):
    for view in view_definitions():
        section = PAGE.split(f"\n### {view}\n")[1].split("\n#")[0]
        table = section.split("| column | meaning |\n")[1].split("\n\n")[0]
        listed = re.findall(r"^\| `(\w+)` \| \S", table, re.M)
        with built.stream(f"SELECT * FROM {view}") as (columns, _):
            assert listed == [c for c in columns if c in listed or c not in ("dataset", "docset")]
        assert "docset" in columns or "no `docset`" in section, view
        assert f"[`{view}`](#{view})" in PAGE


def test_the_page_has_the_present_words(capsys):
    views.page()
    assert capsys.readouterr().out in PAGE


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda words: words["views"].pop("summary_text"), "explain summary_text;"),
        (lambda words: words["shared"].pop("topic"), "explain docset_topic.topic;"),
        (lambda words: words["views"].update(old={}), "remove old,"),
        (lambda words: words["shared"].update(old="Gone."), "remove shared.old,"),
        (
            lambda words: words["views"]["scu_weight"]["columns"].update(old="Gone."),
            "remove scu_weight.old,",
        ),
    ],
)
def test_words_that_do_not_fit_the_views_are_refused(change, fault):
    change(words := tomllib.loads(views.WORDS.read_text("utf-8")))
    with pytest.raises(ValueError, match=fault):
        views.check(words, views.view_columns())


def test_each_table_is_listed():
    tables = PAGE.partition("## How the main tables join")[2]
    assert [
        name
        for name in metadata.tables
        if not re.search(rf"`{name}`|\{{ {name} :|  {name} \|\|", tables)
    ] == []


def test_the_diagram_shows_each_foreign_key_of_its_tables_and_no_other():
    drawn = re.findall(r'^ +(\w+) \|([|o])--o\{ (\w+) : "\w', PAGE, re.M)
    assert drawn and sorted(drawn) == sorted(
        (key.referred_table.name, "o" if key.elements[0].parent.nullable else "|", table.name)
        for table in metadata.tables.values()
        for key in table.foreign_key_constraints
        if table.name in {holder for *_, holder in drawn}
    )
