from airline.checkin import check_in
from airline.seats import SeatMap

try:
    assert check_in(SeatMap(), [], "p1") == "standby"
except Exception as error:
    raise SystemExit(f"check-in crashed: {error!r}")
