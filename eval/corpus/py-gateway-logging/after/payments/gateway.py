import logging

from .redaction import redact

log = logging.getLogger(__name__)


class Gateway:
    def __init__(self, session, api_key):
        self._session = session
        self._api_key = api_key

    def capture(self, payment_id, request_id):
        headers = {"Authorization": f"Bearer {self._api_key}", "Request-Id": request_id}
        response = self._session.post(f"/payments/{payment_id}/capture", headers=headers, timeout=10)
        if response.status_code >= 400:
            log.warning("Capture of %r got %d; sent %r", payment_id, response.status_code, redact(headers))
        response.raise_for_status()
        return response.json()
