from types import SimpleNamespace

from flask import Flask, g
from support.views import support


def status(is_staff):
    app = Flask(__name__)
    app.extensions["orders"] = SimpleNamespace(refund_once=lambda order_id: {"order": order_id})
    app.before_request(lambda: setattr(g, "is_staff", is_staff))
    app.register_blueprint(support)
    return app.test_client().post("/support/orders/7/refund").status_code


assert status(is_staff=True) == 201
assert status(is_staff=False) == 403, "a visitor issued a refund"
