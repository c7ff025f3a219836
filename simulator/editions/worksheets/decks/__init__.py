"""The workbook, which has a sheet for each deck and a row for each card."""
