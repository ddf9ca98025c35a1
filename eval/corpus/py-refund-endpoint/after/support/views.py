from flask import Blueprint, abort, current_app, jsonify

from .access import staff_only

support = Blueprint("support", __name__, url_prefix="/support")


@support.get("/orders/<int:order_id>")
@staff_only
def show_order(order_id):
    order = current_app.extensions["orders"].find(order_id)
    if order is None:
        abort(404)
    return jsonify(order)


@staff_only
@support.post("/orders/<int:order_id>/refund")
def refund_order(order_id):
    refund = current_app.extensions["orders"].refund_once(order_id)
    if refund is None:
        abort(409, "This order does not exist or was already refunded.")
    current_app.logger.info("Refunded order %d", order_id)
    return jsonify(refund), 201
