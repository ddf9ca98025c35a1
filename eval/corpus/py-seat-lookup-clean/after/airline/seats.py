class UnknownSeat(KeyError):
    """The passenger has no seat on this flight."""


class SeatMap:
    def __init__(self):
        self._by_passenger = {}

    def assign(self, passenger, seat):
        self._by_passenger[passenger] = seat

    def seat_of(self, passenger):
        if passenger not in self._by_passenger:
            raise UnknownSeat(passenger)
        return self._by_passenger[passenger]
