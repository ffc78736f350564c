"""The server's guards, on a server of the test's own."""

import json
import urllib.error
import urllib.request
from urllib.parse import urljoin

import pytest

from tests.floods import rows
from tests.pipeline.review.serving import served

NAMES = {"dataset": "demo", "docset": "D9901"}
_OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def ask(link, path, body=None, **headers):
    data = body if isinstance(body, bytes | None) else json.dumps(body).encode()
    try:
        answer = _OPENER.open(urllib.request.Request(urljoin(link, path), data, headers))
    except urllib.error.HTTPError as error:
        answer = error
    with answer:
        return answer.status, answer.read().decode()


@pytest.fixture
def links(demo):
    with served(demo.file, "--docset", "D9901", annotators=("ann", "bo")) as (_, found):
        yield found


def verdict(link):
    data = json.loads(ask(link, "api/docset", NAMES)[1])
    document, scu = data["documents"][0], data["scus"][0]
    pair = {"document": document["name"], "position": 0, "uid": scu["uid"]}
    seen = {"text": document["sentences"][0]["text"], "scu_label": scu["label"], "seen": None}
    return NAMES | pair | seen | {"label": "positive"}


def test_nothing_is_served_without_the_secret_or_to_another_site(links):
    link = links["ann"]
    assert link.startswith("http://127.0.0.1:") and link != links["bo"]
    for path, body in (("", None), ("review/main.js", None), ("api/docset", NAMES)):
        assert ask(link, path, body)[0] == 200
        assert ask(link, f"/{path}", body)[0] == ask(f"{link[:-2]}/", path, body)[0] == 403
    assert ask(link, "", Host="example.invalid")[0] == 403
    for origin in "http://example.invalid", "null", "http://127.0.0.1:1":
        assert ask(link, "api/docset", NAMES, Origin=origin)[0] == 403
    forwarded = {"Host": "localhost:9000", "Origin": "http://localhost:9000"}
    assert ask(link, "api/docset", NAMES, **forwarded)[0] == 200
    assert ask(link, "api/_docsets", {})[0] == 404

    status, text = ask(link, "api/docset", NAMES | {"docset": "D9902"})
    assert status == 400 and "no docset D9902" in text
    found = json.loads(ask(link, "api/search", {"q": "the"})[1])
    assert [each["name"] for each in found["docsets"]] == ["D9901"]


def test_the_author_comes_from_the_link_and_a_bad_field_gives_400(links, demo):
    body = verdict(link := links["bo"])
    faults = [
        *({name: body[name] for name in body if name != absent} for absent in body),
        *(body | {name: [1]} for name in body),
        *(body | change for change in ({"annotator": "ann"}, {"position": 2**70}, {"uid": True})),
        *(b"", b"[]", b"\xff"),
    ]
    assert {ask(link, "api/verdict", each)[0] for each in faults} == {400}
    assert ask(link, "api/verdict", body | {"note": "a\0\ud800"})[0] == 200
    assert ask(link, "api/verdict", body)[0] == 409
    assert rows(demo, "SELECT annotator FROM correction_history") == [("bo",)]
