from dataclasses import dataclass
from datetime import datetime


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
    return link.user_id
