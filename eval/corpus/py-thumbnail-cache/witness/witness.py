import threading

from gallery.cache import ThumbnailCache

cache = ThumbnailCache(max_bytes=10)
cache.put("a", b"123456")
writer = threading.Thread(target=cache.put, args=("b", b"123456"), daemon=True)
writer.start()
writer.join(3)
assert not writer.is_alive(), "put never returned"
assert (cache.get("a"), cache.get("b")) == (None, b"123456")
