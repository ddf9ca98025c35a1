import csv


def read_rows(lines):
    for row in csv.DictReader(lines):
        if any(row.values()):
            yield row
