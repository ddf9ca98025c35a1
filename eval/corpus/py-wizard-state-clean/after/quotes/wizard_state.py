"""The choices made so far (roof type, panel count). They are validated when the quote is requested."""

import base64
import json

MAX_COOKIE_LENGTH = 4000


def save_answers(answers: dict[str, str]) -> str:
    """Returns the value for the wizard's cookie."""
    cookie = base64.urlsafe_b64encode(json.dumps(answers).encode()).decode()
    if len(cookie) > MAX_COOKIE_LENGTH:
        raise ValueError("The answers do not fit in a cookie")
    return cookie


def load_answers(cookie: str) -> dict[str, str]:
    """A damaged or outdated cookie starts the wizard again."""
    if len(cookie) > MAX_COOKIE_LENGTH:
        return {}
    try:
        answers = json.loads(base64.urlsafe_b64decode(cookie))
    except (ValueError, RecursionError):
        return {}
    if not isinstance(answers, dict):
        return {}
    return {name: value for name, value in answers.items() if isinstance(value, str)}
