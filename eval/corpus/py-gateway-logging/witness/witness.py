import io
import logging
import uuid
from unittest.mock import Mock

from payments.gateway import Gateway

output = io.StringIO()
logging.basicConfig(stream=output)
session = Mock()
session.post.return_value.status_code = 402
key = uuid.uuid4().hex
Gateway(session, key).capture(7, "request-1")
assert "request-1" in output.getvalue()
assert key not in output.getvalue(), "the key reached the log"
