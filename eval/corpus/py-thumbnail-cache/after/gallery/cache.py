import threading


class ThumbnailCache:
    def __init__(self, max_bytes=64 * 1024 * 1024):
        self._lock = threading.Lock()
        self._images = {}
        self._max_bytes = max_bytes
        self._bytes = 0

    def get(self, key):
        with self._lock:
            return self._images.get(key)

    def put(self, key, image):
        with self._lock:
            self._bytes += len(image) - len(self._images.pop(key, b""))
            self._images[key] = image
            while self._images and self._bytes > self._max_bytes:
                self.discard(next(iter(self._images)))

    def discard(self, key):
        with self._lock:
            self._bytes -= len(self._images.pop(key, b""))
