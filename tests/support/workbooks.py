"""Writes `{sheet name: rows}` in each format of workbook."""

from datetime import date
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import xlwt

_ODF = "urn:oasis:names:tc:opendocument:xmlns"


def write_xlsx(path, sheets):
    book = openpyxl.Workbook(write_only=True)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)


def write_xls(path, sheets):
    book, day = xlwt.Workbook(), xlwt.easyxf(num_format_str="D-MMM-YY")
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for r, row in enumerate(rows):
            for c, value in enumerate(row):
                if value in ("#REF!", "#N/A"):
                    sheet.row(r).set_cell_error(c, {"#REF!": 0x17, "#N/A": 0x2A}[value])
                else:
                    sheet.write(r, c, value, *([day] if isinstance(value, date) else []))
    book.save(path)


def write_ods(path, sheets, repeats=(1, 1), manifest=""):
    """Each row, and each cell, stands for as many as `repeats` says."""

    def cell(value):
        if value in ("#REF!", "#N/A"):
            typed = 'office:value-type="string" office:string-value="" calcext:value-type="error"'
            return f"<table:table-cell {typed}><text:p>{value}</text:p></table:table-cell>"
        kind = {bool: "boolean", str: "string", date: "date"}.get(type(value), "float")
        attribute = "value" if kind == "float" else f"{kind}-value"
        text = str(value).lower() if kind == "boolean" else value
        typed = f'office:value-type="{kind}" office:{attribute}="{text}"'
        return f'<table:table-cell table:number-columns-repeated="{repeats[1]}" {typed}/>'

    def row(values):
        cells = "".join(map(cell, values))
        return f'<table:table-row table:number-rows-repeated="{repeats[0]}">{cells}</table:table-row>'

    tables = (
        f'<table:table table:name="{n}">{"".join(map(row, rows))}</table:table>' for n, rows in sheets.items()
    )
    with ZipFile(path, "w", ZIP_DEFLATED) as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr(
            "META-INF/manifest.xml",
            f'<manifest:manifest xmlns:manifest="{_ODF}:manifest:1.0">{manifest}</manifest:manifest>',
        )
        book.writestr(
            "content.xml",
            f'<office:document-content xmlns:office="{_ODF}:office:1.0" xmlns:table="{_ODF}:table:1.0">'
            f"<office:body><office:spreadsheet>{''.join(tables)}</office:spreadsheet></office:body>"
            "</office:document-content>",
        )


WRITERS = {".xlsx": write_xlsx, ".xls": write_xls, ".ods": write_ods}
