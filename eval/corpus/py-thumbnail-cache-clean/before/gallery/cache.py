import threading


class ThumbnailCache:
    def __init__(self):
        self._lock = threading.Lock()
        self._images = {}

    def get(self, key):
        with self._lock:
            return self._images.get(key)

    def put(self, key, image):
        with self._lock:
            self._images[key] = image

    def discard(self, key):
        with self._lock:
            self._images.pop(key, None)
