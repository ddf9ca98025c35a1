def print_label(shipment, carrier, queue):
    try:
        label = carrier.create_label(shipment)
    except RuntimeError as error:
        queue.fail(shipment, reason=str(error))
    else:
        queue.complete(shipment, label)
