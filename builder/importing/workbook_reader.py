"""A process that writes a workbook's sheets as CSV texts, in JSON. It imports nothing of Muster.

Calamine reads the values of every format, but not what is hidden or struck out. Each format has a function for that.
"""

import csv
import io
import json
import sys
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any
from xml.etree import ElementTree

from python_calamine import SheetVisibleEnum, load_workbook

MAX_MEMORY, MAX_CPU_SECONDS, MAX_SHEETS = 160 * 1024 * 1024, 3, 20
# A list's sheets unpack to well under a megabyte.
MAX_UNPACKED = 20 * 1024 * 1024
# The exit code for a workbook that is past that.
TOO_LARGE = 3
# An .ods file repeats its last empty row and column to the sheet's edge.
MOST_REPEATS = 2000
# rules/exchange/cells.py reads these.
STRUCK, MERGED = "~~{}~~", "↑ {}"
ODF = "{urn:oasis:names:tc:opendocument:xmlns:%s:1.0}"
TABLE, STYLE, TEXT = (ODF % name for name in ("table", "style", "text"))
# A row and a column, from 0.
Place = tuple[int, int]


@dataclass
class Look:
    """How a sheet looks, beyond its values."""

    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    struck: set[Place] = field(default_factory=set)
    # The first and the last cell of each range.
    merged: list[tuple[Place, Place]] = field(default_factory=list)


def xlsx_looks(raw: bytes) -> Iterator[tuple[str, Look]]:
    """Yield the name and the look of each sheet of an .xlsx file."""
    import openpyxl

    for sheet in openpyxl.load_workbook(io.BytesIO(raw), rich_text=True, keep_links=False).worksheets:
        look = Look({number - 1 for number, row in sheet.row_dimensions.items() if row.hidden})
        for columns in sheet.column_dimensions.values():
            look.hidden_columns.update(range(columns.min - 1, columns.max) if columns.hidden else ())
        for cells in sheet.iter_rows(max_row=min(sheet.max_row, MOST_REPEATS), max_col=min(sheet.max_column, 100)):
            for cell in (cell for cell in cells if cell.value is not None):
                runs = [cell, *cell.value] if isinstance(cell.value, list) else [cell]
                if any(hasattr(run, "font") and run.font.strike for run in runs):
                    look.struck.add((cell.row - 1, cell.column - 1))
        yield sheet.title, look


def xls_looks(raw: bytes) -> Iterator[tuple[str, Look]]:
    """Yield the name and the look of each sheet of an .xls file."""
    import xlrd

    book = xlrd.open_workbook(file_contents=raw, formatting_info=True, logfile=sys.stderr)
    for sheet in book.sheets():
        look = Look({number for number, row in sheet.rowinfo_map.items() if row.hidden})
        look.hidden_columns = {number for number, column in sheet.colinfo_map.items() if column.hidden}
        for place in ((row, column) for row in range(sheet.nrows) for column in range(sheet.ncols)):
            fonts = [book.xf_list[sheet.cell_xf_index(*place)].font_index]
            fonts += [font for _start, font in sheet.rich_text_runlist_map.get(place, ())]
            if any(book.font_list[font].struck_out for font in fonts):
                look.struck.add(place)
        yield sheet.name, look


def placed(elements: Iterator[ElementTree.Element], repeat: str) -> Iterator[tuple[int, ElementTree.Element]]:
    """Yield the place of each row, column or cell of an .ods sheet, where one element may stand for several."""
    start = 0
    for element in elements:
        end = start + int(element.get(f"{TABLE}number-{repeat}-repeated", 1))
        yield from ((place, element) for place in range(start, min(end, MOST_REPEATS)))
        start = end


def ods_look(table: ElementTree.Element, struck_styles: set[str]) -> Look:
    """Return the look of one sheet of an .ods file."""
    rows = [row for row in placed(table.iter(f"{TABLE}table-row"), "rows") if any(row[1].itertext())]
    columns = dict(placed(table.iter(f"{TABLE}table-column"), "columns"))
    look = Look({number for number, row in rows if row.get(f"{TABLE}visibility", "visible") != "visible"})
    look.hidden_columns = {at for at, one in columns.items() if one.get(f"{TABLE}visibility", "visible") != "visible"}
    for number, row in rows:
        for place, cell in (found for found in placed(iter(row), "columns") if len(found[1])):
            usual = columns.get(place, row).get(f"{TABLE}default-cell-style-name")
            styles = {cell.get(f"{TABLE}style-name", usual), *(run.get(f"{TEXT}style-name") for run in cell.iter())}
            if styles & struck_styles:
                look.struck.add((number, place))
            last_row = number + int(cell.get(f"{TABLE}number-rows-spanned", 1)) - 1
            look.merged.append(((number, place), (last_row, place)))
    return look


def ods_looks(raw: bytes) -> Iterator[tuple[str, Look]]:
    """Yield the name and the look of each sheet of an .ods file."""
    content = ElementTree.fromstring(zipfile.ZipFile(io.BytesIO(raw)).read("content.xml"))
    struck_styles = {
        style.get(f"{STYLE}name", "")
        for style in content.iter(f"{STYLE}style")
        if any(part.get(f"{STYLE}text-line-through-style", "none") != "none" for part in style)
    }
    for table in content.iter(f"{TABLE}table"):
        yield table.get(f"{TABLE}name", ""), ods_look(table, struck_styles)


def read_looks(raw: bytes) -> dict[str, Look]:
    """Return each sheet's look by its name, or nothing if only the values can be read."""
    looks = ods_looks if b"opendocument" in raw[:200] else xlsx_looks if raw.startswith(b"PK") else xls_looks
    try:
        return dict(looks(raw))
    except Exception:  # These libraries refuse, each in its own way, odd files that Calamine reads.
        return {}


def text_of(cell: object) -> str:
    """Return a cell as text. A workbook stores 3 as 3.0, so whole numbers lose their decimals."""
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def mark_cells(rows: list[list[str]], look: Look) -> None:
    """Write a sheet's look into its cells. A merged cell is repeated in each of its rows that holds something."""
    filled = {number for number, cells in enumerate(rows) if any(cells)}
    for number in filled:
        for column, cell in enumerate(rows[number]):
            if column in look.hidden_columns:
                rows[number][column] = ""
            elif cell.strip() and (number in look.hidden_rows or (number, column) in look.struck):
                rows[number][column] = STRUCK.format(cell.strip())
    for (first, column), (last, _column) in look.merged:
        if first in filled and column < len(rows[first]) and rows[first][column]:
            for number in filled.intersection(range(first + 1, min(last + 1, len(rows)))):
                # A hidden first row does not hide what it shares with the others.
                cell = rows[first][column]
                rows[number][column] = MERGED.format(cell if (first, column) in look.struck else cell.strip("~"))


def write_sheet(rows: list[list[str]]) -> str:
    """Return rows as CSV. A sheet of one column holds a list as it would be typed."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";", lineterminator="\n")
    for cells in rows:
        if len(cells) == 1:
            text.write(f"{cells[0]}\n")
            continue
        while cells and not cells[-1]:
            cells.pop()
        writer.writerow(cells)
    return text.getvalue()


def read_sheets(raw: bytes) -> Iterator[dict[str, Any]]:
    """Yield the fields of `workbooks.Worksheet` for each sheet that holds something."""
    workbook, looks = load_workbook(io.BytesIO(raw)), read_looks(raw)
    for about in workbook.sheets_metadata[:MAX_SHEETS]:
        sheet, look = workbook.get_sheet_by_name(about.name), looks.get(about.name, Look())
        rows = [list(map(text_of, row)) for row in sheet.to_python(skip_empty_area=False)]
        filled = [(number, column) for number, cells in enumerate(rows) for column, cell in enumerate(cells) if cell]
        look.merged += sheet.merged_cell_ranges or []
        mark_cells(rows, look)
        if filled:
            yield {
                "text": write_sheet(rows),
                "is_hidden": about.visible != SheetVisibleEnum.Visible,
                "has_hidden_rows": any(number in look.hidden_rows for number, _column in filled),
                "has_hidden_columns": any(column in look.hidden_columns for _number, column in filled),
                "has_look": about.name in looks,
            }


def unpacked_size(raw: bytes) -> int:
    """Return the size of a zipped workbook's sheets and texts, without its pictures."""
    if not raw.startswith(b"PK"):
        return 0
    with zipfile.ZipFile(io.BytesIO(raw)) as workbook:
        return sum(part.file_size for part in workbook.infolist() if part.filename.endswith(".xml"))


def main(most_bytes: int) -> None:
    if sys.platform == "linux":
        import resource

        # Unlike RLIMIT_AS, this leaves out mapped files, such as Fedora's 200 MB of locales.
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
        resource.setrlimit(resource.RLIMIT_CPU, (MAX_CPU_SECONDS, MAX_CPU_SECONDS))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    raw = sys.stdin.buffer.read()
    if unpacked_size(raw) > MAX_UNPACKED:
        sys.exit(TOO_LARGE)
    sheets = json.dumps(list(read_sheets(raw)), ensure_ascii=False)
    sys.stdout.buffer.write(sheets.encode(errors="replace")[:most_bytes])


if __name__ == "__main__":
    main(int(sys.argv[1]))
