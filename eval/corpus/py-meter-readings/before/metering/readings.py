import csv
from decimal import Decimal


def read_readings(path):
    """The kilowatt-hours used in each half hour."""
    with open(path, newline="", encoding="utf-8") as file:
        return [Decimal(row["kwh"]) for row in csv.DictReader(file)]
