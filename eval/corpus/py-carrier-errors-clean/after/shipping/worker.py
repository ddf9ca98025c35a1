from .carrier import CarrierBusy, CarrierError

RETRY_AFTER_SECONDS = 60
MAX_ATTEMPTS = 5


def print_label(shipment, carrier, queue):
    try:
        label = carrier.create_label(shipment)
    except CarrierBusy:
        queue.retry(shipment, after=RETRY_AFTER_SECONDS, max_attempts=MAX_ATTEMPTS)
    except CarrierError as error:
        queue.fail(shipment, reason=str(error))
    else:
        queue.complete(shipment, label)
