class CarrierError(RuntimeError):
    """The carrier did not create the label."""


class CarrierBusy(CarrierError):
    """The carrier asks for the same request to be sent later."""


class Carrier:
    def __init__(self, http):
        self._http = http

    def create_label(self, shipment):
        response = self._http.post("/labels", json=shipment.payload)
        if response.status_code == 429:
            raise CarrierBusy("The carrier is limiting requests")
        if response.status_code != 201:
            raise CarrierError(f"The carrier answered {response.status_code}")
        return response.content
