"""A process that writes a workbook's sheets as CSV, a form feed between two. It imports nothing of Muster."""

import csv
import io
import sys

from python_calamine import load_workbook

MAX_MEMORY, MAX_CPU_SECONDS, MAX_SHEETS = 160 * 1024 * 1024, 1, 20


def text_of(cell: object) -> str:
    """Return a cell as text. A workbook stores 3 as 3.0, so whole numbers lose their decimals."""
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell).replace("\f", " ")


def main(most_bytes: int) -> None:
    if sys.platform == "linux":
        import resource

        # Unlike RLIMIT_AS, this leaves out mapped files, such as Fedora's 200 MB of locales.
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
        resource.setrlimit(resource.RLIMIT_CPU, (MAX_CPU_SECONDS, MAX_CPU_SECONDS))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    workbook, text = load_workbook(io.BytesIO(sys.stdin.buffer.read())), io.StringIO()
    writer = csv.writer(text, delimiter=";", lineterminator="\n")
    for name in workbook.sheet_names[:MAX_SHEETS]:
        for row in workbook.get_sheet_by_name(name).to_python(skip_empty_area=False):
            cells = list(map(text_of, row))
            while cells and not cells[-1]:
                cells.pop()
            if len(cells) == len(row) == 1:
                # A sheet of one column holds a list as it would be typed.
                text.write(f"{cells[0]}\n")
            else:
                writer.writerow(cells)
            if text.tell() > most_bytes:
                break
        text.write("\f")
    sys.stdout.buffer.write(text.getvalue()[:most_bytes].encode(errors="replace"))


if __name__ == "__main__":
    main(int(sys.argv[1]))
