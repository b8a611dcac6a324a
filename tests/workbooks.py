from io import BytesIO

from openpyxl import Workbook


def workbook(*worksheets):
    """The bytes of an XLSX file with these rows."""
    book = Workbook()
    for rows in worksheets:
        worksheet = book.create_sheet()
        for row in rows:
            worksheet.append(row)
    book.save(file := BytesIO())
    return file.getvalue()
