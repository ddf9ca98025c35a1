from decimal import Decimal

from .readings import read_readings


def monthly_charge(path, tariff):
    readings = read_readings(path)
    if not readings:
        return tariff.standing
    return tariff.standing + sum(readings) * tariff.per_kwh + max(readings) * tariff.per_peak_kwh
