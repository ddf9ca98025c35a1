import threading
from collections import Counter


class Bins:
    def __init__(self):
        self.lock = threading.Lock()
        self._counts = Counter()

    def put(self, name, count):
        with self.lock:
            self._adjust(name, count)

    def take(self, name, count):
        with self.lock:
            self._adjust(name, -count)

    def total(self):
        with self.lock:
            return sum(self._counts.values())

    def _adjust(self, name, change):
        if self._counts[name] + change < 0:
            raise ValueError(f"{name} holds too little")
        self._counts[name] += change
