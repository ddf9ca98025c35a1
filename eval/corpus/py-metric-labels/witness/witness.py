from types import SimpleNamespace

from telemetry.statsd import Statsd

sent = []
statsd = Statsd(SimpleNamespace(send=sent.append), "api")
statsd.timing("query", 9, failed=True)
statsd.timing("query", 4)
assert sent[1] == "query:4|ms|#service:api", "labels leaked between calls"
