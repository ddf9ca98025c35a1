def search_parts(db, query_string):
    """Parts in stock, for the request's query string."""
    conditions = ["quantity > 0"]
    values = []

    if bin_code := query_string.get("bin"):
        conditions.append("bin = ?")
        values.append(bin_code)

    sql = f"SELECT sku, name FROM parts WHERE {' AND '.join(conditions)} ORDER BY sku"
    return db.execute(sql, values).fetchall()
