"""Hostile files are refused under a cap on memory and processor time."""

import io
import json
import sys
import zipfile

import pytest
from processes import run_python

CAPPED = """
import resource, sys
from core.cli import main
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
main()
"""
LAUGHS = '<!DOCTYPE quiz [<!ENTITY a "aaaaaaaaaa"><!ENTITY b "&a;&a;&a;&a;">]><quiz>&b;</quiz>'
SECRET = '<!DOCTYPE quiz [<!ENTITY a SYSTEM "secret.txt">]><quiz>&a;</quiz>'

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The caps are Linux's")


def docx_of(chunks):
    file = io.BytesIO()
    with (
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("word/document.xml", "w") as member,
    ):
        member.writelines(chunks)
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "make", "words"),
    [
        ("a.csv", lambda: b"x" * (100 * 2**20 + 1), "over 100 MB"),
        ("a.docx", lambda: docx_of([b" " * 2**20] * 301), "over 300 MB unzipped"),
        ("a.docx", lambda: docx_of([b"<a/>" * 4_000_000]), "tags"),
        ("a.csv", lambda: b"text\n" + b"a\n" * 200_001, "over 200,000 rows"),
        ("a.txt", lambda: b"How far? " * 100_000, "over 20,000 characters"),
        ("a.json", lambda: b'{"text": "a", "b": ' + b"[" * 60 + b"]" * 60 + b"}", "nested over 50"),
        ("a.json", lambda: b'{"text": ' * 200_000, "not valid JSON"),
        ("a.xml", lambda: b"<quiz>" * 100_000 + b"</quiz>" * 100_000, "nested over 50"),
        ("a.xml", LAUGHS.encode, "entities"),
        ("a.xml", SECRET.encode, "entities"),
        ("a.docx", lambda: docx_of([LAUGHS.encode()]), "entities"),
    ],
)
def test_a_limit_is_named(name, make, words, tmp_path):
    (tmp_path / name).write_bytes(make())
    done = run_python(CAPPED, "import", tmp_path / name, OPENBLAS_NUM_THREADS="1")
    assert words in done.stdout + done.stderr
    assert "Traceback" not in done.stderr


def test_unclosed_markup_does_not_stall_the_reader():
    texts = [
        start + filler * 19_000 + "?" for start, filler in (("<sup>", " "), ("^{", " "), ("$", "="))
    ]
    code = CAPPED.replace(
        "main()", "from core.reading.tidy import tidy; [tidy(t) for t in sys.argv[1:]]"
    )
    assert run_python(code, *texts, OPENBLAS_NUM_THREADS="1").returncode == 0


def test_a_tower_of_powers_is_never_worked_out(tmp_path):
    tower = "9^9^9^9"
    rows = [
        {"text": "Sum?", "equation": f"x={tower}", "response": "1"},
        {"text": "Sum?", "answer": "5 N", "response": tower},
        {"text": "Sum?", "answer": "5 N", "response": f"5 N^{tower}"},
        {"text": "Sum?", "answer": 5, "unit": f"m^{tower}", "response": "5 m"},
    ]
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, rows)))
    done = run_python(CAPPED, "mark", tmp_path / "a.jsonl", "--json", OPENBLAS_NUM_THREADS="1")
    verdicts = [json.loads(line)["verdict"] for line in done.stdout.splitlines()]
    assert verdicts == ["unsolved", "unreadable", "unreadable", "wrong"]
