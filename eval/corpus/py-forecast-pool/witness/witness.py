import asyncio
from unittest.mock import AsyncMock

from weather.forecasts import latest_forecast

pool = AsyncMock()
pool.acquire.return_value.fetchval.return_value = False
assert asyncio.run(latest_forecast(pool, "north")) is None
assert pool.release.await_count == pool.acquire.await_count, "a connection was not given back"
