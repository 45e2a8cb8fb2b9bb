"""The processes that read an uploaded PDF or workbook."""

import io

import openpyxl
import pypdf
import pytest

from builder.importing.workbooks import READER
from builder.pdf.attachments import EXTRACTOR
from builder.web.isolated import read_in_subprocess


def pdf():
    writer, file = pypdf.PdfWriter(), io.BytesIO()
    writer.add_attachment("list.json", b"Leutnant" * 100_000)
    writer.write(file)
    return file.getvalue()


def workbook():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for _ in range(5000):
        book.active.append(["Leutnant"])
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(("script", "make"), [(EXTRACTOR, pdf), (READER, workbook)])
def test_a_large_mapped_file_is_not_counted_as_a_readers_memory(tmp_path, monkeypatch, script, make):
    """Fedora maps 200 MB of locales into every process."""
    locales = tmp_path / "locale-archive"
    with locales.open("wb") as file:
        file.truncate(220 * 2**20)
    mapping = f"import mmap; file = open({str(locales)!r}); kept = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)"
    (tmp_path / "sitecustomize.py").write_text(mapping)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    run = read_in_subprocess(script, make())
    assert (run.returncode, b"Leutnant" in run.stdout) == (0, True)
