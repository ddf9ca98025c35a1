import threading

from stock.warehouse import Warehouse

warehouse = Warehouse("north")
warehouse.put("a", 5)
mover = threading.Thread(target=warehouse.move, args=("a", "b", 2), daemon=True)
mover.start()
mover.join(3)
assert not mover.is_alive(), "the move never finished"
