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
            self._remove(key)
            self._bytes += len(image)
            self._images[key] = image
            while self._images and self._bytes > self._max_bytes:
                self._remove(next(iter(self._images)))

    def discard(self, key):
        with self._lock:
            self._remove(key)

    def _remove(self, key):
        """The caller holds the lock."""
        self._bytes -= len(self._images.pop(key, b""))
