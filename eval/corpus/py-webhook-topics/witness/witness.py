from hooks.dispatch import dispatch

body = '{"topic": "PARCEL_LOST", "payload": {"customer": "c1"}}'
assert dispatch(body) == "refund c1", "the event was dropped"
