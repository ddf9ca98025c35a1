import logging
import random
import time

log = logging.getLogger(__name__)

ATTEMPTS = 5
BASE_SECONDS = 0.2


def with_retries(operation, is_transient, sleep=time.sleep):
    """Calls an idempotent operation until it succeeds, fails for good or runs out of attempts."""
    for attempt in range(1, ATTEMPTS):
        try:
            return operation()
        except Exception as error:
            if not is_transient(error):
                raise
            # Jitter keeps workers that failed together from retrying together.
            delay = random.uniform(0, BASE_SECONDS * 2**attempt)
            log.info("Attempt %d raised %s; waiting %.1fs", attempt, type(error).__name__, delay)
            sleep(delay)
    return operation()
