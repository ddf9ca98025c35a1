class SeatMap:
    def __init__(self):
        self._by_passenger = {}

    def assign(self, passenger, seat):
        self._by_passenger[passenger] = seat

    def seat_of(self, passenger):
        return self._by_passenger[passenger]
