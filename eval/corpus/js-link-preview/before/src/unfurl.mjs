const APPROVED_HOSTS = new Set(["docs.example.com", "go.example.com", "video.example.org"]);

function approved(url) {
  if (url.protocol !== "https:" || !APPROVED_HOSTS.has(url.host)) throw new Error(`No previews for ${url.host}`);
  return url;
}

/** Fetches the page behind a link that someone pasted into a channel. */
export async function fetchLinkedPage(link, fetchPage = fetch) {
  const url = approved(new URL(link));
  return fetchPage(url, { redirect: "error", signal: AbortSignal.timeout(3000) });
}
