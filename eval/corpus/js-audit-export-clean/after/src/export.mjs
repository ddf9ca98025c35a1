const DEFAULT_RETRIES = 3;

async function withRetries(retries, attempt) {
  for (let failures = 0; ; failures++) {
    try {
      return await attempt();
    } catch (error) {
      if (!error.transient || failures >= retries) throw error;
      await sleep(100 * 2 ** failures);
    }
  }
}

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Writes every entry of a closed month to `sink`.
 * `options.retries` is the number of extra attempts for each page; 0 fails at once.
 */
export async function exportMonth(api, month, sink, options = {}) {
  const retries = options.retries ?? DEFAULT_RETRIES;
  const fetchPage = (page) => withRetries(retries, () => api.auditLog({ month, page }));

  const first = await fetchPage(1);
  await sink.write(first.entries);

  for (let page = 2; page <= first.pageCount; page++) {
    const { entries } = await fetchPage(page);
    await sink.write(entries);
  }
}
