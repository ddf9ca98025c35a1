from pathlib import Path
from types import SimpleNamespace

from metering.billing import monthly_charge

Path("month.csv").write_text("kwh\n1\n4\n2\n")
tariff = SimpleNamespace(standing=1000, per_kwh=1, per_peak_kwh=100)
assert monthly_charge("month.csv", tariff) == 1407, "the demand charge was lost"
