from decimal import Decimal

from .readings import read_readings


def monthly_charge(path, tariff):
    readings = read_readings(path)
    used = sum(readings, Decimal(0))
    peak = max(readings, default=Decimal(0))
    return tariff.standing + used * tariff.per_kwh + peak * tariff.per_peak_kwh
