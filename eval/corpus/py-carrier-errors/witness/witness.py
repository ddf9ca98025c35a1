from unittest.mock import Mock

from shipping.carrier import Carrier
from shipping.worker import print_label


def outcome(status):
    http, queue = Mock(), Mock()
    http.post.return_value.status_code = status
    print_label(Mock(), Carrier(http), queue)
    return [name for name, _, _ in queue.method_calls]


assert outcome(400) == ["fail"]
assert outcome(429) == ["retry"], "a busy carrier failed the shipment"
