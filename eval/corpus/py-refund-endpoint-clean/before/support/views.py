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
