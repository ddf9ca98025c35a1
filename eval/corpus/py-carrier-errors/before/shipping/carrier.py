class Carrier:
    def __init__(self, http):
        self._http = http

    def create_label(self, shipment):
        response = self._http.post("/labels", json=shipment.payload)
        if response.status_code != 201:
            raise RuntimeError(f"The carrier answered {response.status_code}")
        return response.content
