class Statsd:
    def __init__(self, transport, service):
        self._transport = transport
        self._service = service

    def count(self, name, value=1):
        self._transport.send(f"{name}:{value}|c|#service:{self._service}")

    def timing(self, name, millis, labels=[], *, failed=False):
        labels.append(f"service:{self._service}")
        if failed:
            labels.append("outcome:failed")
        self._transport.send(f"{name}:{millis}|ms|#{','.join(labels)}")
