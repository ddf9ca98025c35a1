from stock.bins import Bins


class Warehouse(Bins):
    def __init__(self, name):
        super().__init__()
        self.name = name

    def move(self, source, target, count):
        with self.lock:
            self._adjust(source, -count)
            self._adjust(target, count)
