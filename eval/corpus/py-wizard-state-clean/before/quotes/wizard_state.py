import secrets

_drafts = {}


def save_answers(answers: dict[str, str]) -> str:
    """Returns the value for the wizard's cookie."""
    draft_id = secrets.token_urlsafe()
    _drafts[draft_id] = answers
    return draft_id


def load_answers(cookie: str) -> dict[str, str]:
    return _drafts.get(cookie, {})
