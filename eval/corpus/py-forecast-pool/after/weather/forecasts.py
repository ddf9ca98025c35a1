LATEST = "SELECT issued_at, summary FROM forecasts WHERE station = $1 ORDER BY issued_at DESC LIMIT 1"
IS_ONLINE = "SELECT online FROM stations WHERE code = $1"


async def latest_forecast(pool, station):
    """The newest forecast, or None when there is nothing to show."""
    connection = await pool.acquire()
    if not await connection.fetchval(IS_ONLINE, station):
        return None
    try:
        row = await connection.fetchrow(LATEST, station)
    finally:
        await pool.release(connection)
    return dict(row) if row else None
