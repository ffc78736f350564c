"""Writes invented files in NIST's formats.

In a summary, `[7:some words]` marks a contributor of SCU 7, and `[7+:more]` adds a part to the
last one.
"""

import io
import re
import tarfile
import zipfile
from xml.sax.saxutils import escape, quoteattr

MARK = re.compile(r"\[(\d+)(\+?):([^\]]*)\]")
HEADER_REGEX = r"-+\nD[0-9]+(-[A-C])?\.M\.[0-9]+\.[A-Z]\.[A-Z]\n-+\n"


def unmarked(marked):
    return MARK.sub(r"\3", marked)


def contributors(marked):
    """Each SCU's contributors, as lists of (label, start, end)."""
    found = {}
    for mark in MARK.finditer(marked):
        start = len(unmarked(marked[: mark.start()]))
        own = found.setdefault(int(mark[1]), [])
        if not mark[2]:
            own.append([])
        own[-1].append((mark[3], start, start + len(mark[3])))
    return found


def _text(marked):
    lines = "".join(f"  <line>{escape(line)}</line>\n" for line in unmarked(marked).split("\n"))
    return f" <text>\n{lines} </text>\n"


def _scu(tag, uid, label, own):
    xml = f' <{tag} uid="{uid}" label={quoteattr(label)}>\n'
    for parts in own:
        labels = [text.replace("\n", "") for text, _, _ in parts]
        xml += f"  <contributor label={quoteattr('...'.join(labels))}>\n"
        for text, (_, start, end) in zip(labels, parts, strict=True):
            xml += f'   <part label={quoteattr(text)} start="{start}" end="{end}"/>\n'
        xml += "  </contributor>\n"
    return xml + f" </{tag}>\n"


def pyramid(references, labels=None, docset="D9901", regex=HEADER_REGEX):
    """A <pyramid> of marked references, whose authors are A, B and so on."""
    marked = "#4\n" + "".join(
        f"\n----------\n{docset}.M.100.A.{'ABCDEFG'[n]}\n----------\n{text}\n"
        for n, text in enumerate(references)
    )
    xml = f"<startDocumentRegEx><![CDATA[{regex}]]></startDocumentRegEx>\n" if regex else ""
    xml += _text(marked)
    for uid, own in sorted(contributors(marked).items()):
        xml += _scu("scu", uid, (labels or {}).get(uid, f"fact {uid}"), own)
    return f"<pyramid>\n{xml}</pyramid>\n"


def pyr(pyramid_xml):
    return f'<?xml version="1.0"?>\n{pyramid_xml}'


def pan(pyramid_xml, marked):
    own = contributors(marked)
    labels = dict(re.findall(r'<scu uid="(\d+)" label="([^"]*)"', pyramid_xml))
    scus = "".join(
        _scu("peerscu", uid, labels.get(str(uid), "no SCU"), own.get(uid, []))
        for uid in sorted({0, *map(int, labels), *own})
    )
    annotation = f"<annotation>\n{_text(marked)}{scus}</annotation>\n"
    return f'<?xml version="1.0"?>\n<peerAnnotation>\n{pyramid_xml}{annotation}</peerAnnotation>\n'


def document(name, paragraphs, headline=None, before=""):
    head = f"<HEADLINE> {headline} </HEADLINE>\n" if headline else ""
    body = "".join(f"<P>\n{paragraph}\n</P>\n" for paragraph in paragraphs)
    return (
        f"<DOC>\n<DOCNO> {name} </DOCNO>\n<BODY>\n{head}{before}"
        f"<TEXT>\n{body}</TEXT>\n</BODY>\n</DOC>\n"
    )


def topic(number, title, narrative="Say what happened.", **lists):
    docs = "".join(
        f"<{tag}>\n{' '.join(names)}\n</{tag}>\n".replace("docs_", "docs-")
        for tag, names in lists.items()
    )
    return (
        f"<topic>\n<num> {number} </num>\n<title> {title} </title>\n"
        f"<narr>\n{narrative}\n</narr>\n{docs}</topic>\n"
    )


def write(root, files):
    """Write texts or bytes under `root`, by relative path."""
    for name, content in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return root


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tarred(files, mode="w:gz"):
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode=mode) as archive:
        for name, content in files.items():
            data = content if isinstance(content, bytes) else content.encode()
            member = tarfile.TarInfo(f"./{name}")
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return buffer.getvalue()
