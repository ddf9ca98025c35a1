from hooks.events import parse_event

HANDLERS = {
    "PARCEL_SENT": lambda payload: f"notify {payload['customer']}",
    "PARCEL_LOST": lambda payload: f"refund {payload['customer']}",
}


def dispatch(body):
    event = parse_event(body)
    handler = HANDLERS.get(event.topic)
    return handler(event.payload) if handler else "ignored"
