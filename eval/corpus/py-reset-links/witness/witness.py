from datetime import datetime, timedelta, timezone
from types import SimpleNamespace

from accounts.reset import LinkRejected, ResetLink, check_link

issued = datetime(2024, 5, 1, tzinfo=timezone.utc)


def accepted(**age):
    try:
        return check_link(ResetLink(1, issued), SimpleNamespace(now=lambda: issued + timedelta(**age))) == 1
    except LinkRejected:
        return False


assert accepted(minutes=5) and not accepted(hours=2)
assert not accepted(days=7, minutes=5), "a link from last week was accepted"
