from dataclasses import dataclass
from datetime import datetime

LINK_LIFETIME_SECONDS = 60 * 60


class LinkRejected(Exception):
    pass


@dataclass
class ResetLink:
    user_id: int
    issued_at: datetime
    used: bool = False


def check_link(link: ResetLink | None, clock) -> int:
    if link is None or link.used:
        raise LinkRejected("This link is not valid.")
    age = clock.now() - link.issued_at
    if age.seconds > LINK_LIFETIME_SECONDS:
        raise LinkRejected("This link has expired. Ask for a new one.")
    return link.user_id
