from .builder import build
from .pages import PageError

__all__ = ["PageError", "build"]
