from functools import wraps

from flask import abort, g


def staff_only(view):
    @wraps(view)
    def guarded(*args, **kwargs):
        if not g.get("is_staff"):
            abort(403)
        return view(*args, **kwargs)

    return guarded
