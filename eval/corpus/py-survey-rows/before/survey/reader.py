import csv


def read_rows(lines):
    rows = []
    for row in csv.DictReader(lines):
        if any(row.values()):
            rows.append(row)
    return rows
