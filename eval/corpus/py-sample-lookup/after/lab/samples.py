from itertools import islice

# SQLite limits the number of values in one statement.
BATCH_SIZE = 500


def status_of(db, barcode):
    row = db.execute("SELECT status FROM samples WHERE barcode = ?", (barcode,)).fetchone()
    return row[0] if row else None


def statuses_of(db, barcodes):
    """Maps each known barcode to its status. Unknown barcodes are left out."""
    statuses = {}
    remaining = iter(barcodes)
    while batch := list(islice(remaining, BATCH_SIZE)):
        marks = ", ".join("?" * len(batch))
        rows = db.execute(f"SELECT barcode, status FROM samples WHERE barcode IN ({marks})", batch)
        statuses.update((row[0], row[1]) for row in rows)
    return statuses
