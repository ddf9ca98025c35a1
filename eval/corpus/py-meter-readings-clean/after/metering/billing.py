from decimal import Decimal

from .readings import read_readings


def monthly_charge(path, tariff):
    used = Decimal(0)
    peak = None
    for kwh in read_readings(path):
        used += kwh
        peak = kwh if peak is None else max(peak, kwh)
    if peak is None:
        return tariff.standing
    return tariff.standing + used * tariff.per_kwh + peak * tariff.per_peak_kwh
