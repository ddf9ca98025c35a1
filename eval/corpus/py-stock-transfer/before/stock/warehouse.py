from stock.bins import Bins


class Warehouse(Bins):
    def __init__(self, name):
        super().__init__()
        self.name = name

    def move(self, source, target, count):
        self.take(source, count)
        self.put(target, count)
