SENSITIVE_HEADERS = frozenset({"authorization", "cookie", "x-api-key"})


def redact(headers):
    """A copy of the headers that is fit for a log."""
    return {
        name: "[hidden]" if name in SENSITIVE_HEADERS else value
        for name, value in headers.items()
    }
