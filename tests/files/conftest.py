import csv

import pytest

from rocwise.columns import classes, scores, take
from rocwise.files import delimited, read


@pytest.fixture(params=["careful", "fast"])
def either_reader(request, monkeypatch):
    """Run a test again as if its file were large enough for polars."""
    if request.param == "fast":
        monkeypatch.setattr(delimited, "_LARGE", 0)


@pytest.fixture
def pairs():
    """The (side, score) of each row of a file, as the analysis gets them."""

    def pairs(source, truth="disease", score="marker", positive=None, named=True, **options):
        table = read(source, [truth, score] if named else None, **options)
        values = scores(take(score, table, "score")).values.tolist()
        side = classes(take(truth, table, "truth"), positive).side.tolist()
        return [(s, v if v == v else None) for s, v in zip(side, values, strict=True)]

    return pairs


@pytest.fixture
def save(tmp_path):
    """Write sheets of rows in the format that a name's extension stands for."""

    def save(name, *sheets, **options):
        path = tmp_path / name
        WRITERS[path.suffix](path, sheets, **options)
        return path

    return save


def write_text(path, sheets, encoding="utf-8", **dialect):
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, **dialect).writerows(sheets[0])


def write_xlsx(path, sheets):
    import openpyxl

    book = openpyxl.Workbook(write_only=True)
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"Sheet {number}")
        for row in rows:
            sheet.append(row)
    book.save(path)


def write_xls(path, sheets):
    import xlwt

    book = xlwt.Workbook()
    for number, rows in enumerate(sheets, 1):
        sheet = book.add_sheet(f"Sheet {number}")
        for r, row in enumerate(rows):
            for c, cell in enumerate(row):
                sheet.write(r, c, cell)
    book.save(path)


def write_ods(path, sheets):
    from odf import opendocument, table, text

    book = opendocument.OpenDocumentSpreadsheet()
    for number, rows in enumerate(sheets, 1):
        sheet = table.Table(name=f"Sheet {number}", parent=book.spreadsheet)
        for row in rows:
            line = table.TableRow(parent=sheet)
            for cell in row or [None]:
                if isinstance(cell, str):
                    text.P(text=cell, parent=table.TableCell(valuetype="string", parent=line))
                elif cell is None:
                    table.TableCell(parent=line)
                else:
                    table.TableCell(valuetype="float", value=cell, parent=line)
    book.save(str(path))


WRITERS = {".csv": write_text, ".xlsx": write_xlsx, ".xls": write_xls, ".ods": write_ods}
