import sqlite3
import sys

from warehouse.search import search_parts

db = sqlite3.connect(":memory:")
db.execute("CREATE TABLE parts (sku, name, bin, supplier, quantity)")
db.executemany("INSERT INTO parts VALUES (?, 'Washer', 'A', 'north', 1)", [(n,) for n in range(60)])

failed = []
if search_parts(db, {"supplier": "x' OR '1'='1"}):
    failed.append("the supplier was run as SQL")
if search_parts(db, {"page": "1"})[0][0] != 0:
    failed.append("page 1 skips the first parts")
if failed:
    sys.exit(f"{len(failed)} of 2 checks failed: {'; '.join(failed)}")
