import sqlite3
from types import SimpleNamespace

from crm.handlers import contact_notes

db = sqlite3.connect(":memory:")
db.execute("CREATE TABLE notes (id INTEGER PRIMARY KEY, tenant_id, contact_id, body)")
db.execute("INSERT INTO notes VALUES (1, 1, 10, 'Wants a discount')")
assert contact_notes(SimpleNamespace(db=db, tenant_id=1), 10) == [(1, "Wants a discount")]
assert contact_notes(SimpleNamespace(db=db, tenant_id=2), 10) == [], "another tenant's notes were returned"
