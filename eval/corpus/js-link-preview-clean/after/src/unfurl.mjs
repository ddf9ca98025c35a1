const APPROVED_HOSTS = new Set(["docs.example.com", "go.example.com", "video.example.org"]);
const MAX_REDIRECTS = 3;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);

function approved(url) {
  if (url.protocol !== "https:" || !APPROVED_HOSTS.has(url.host)) throw new Error(`No previews for ${url.host}`);
  return url;
}

/** Fetches the page behind a link that someone pasted into a channel. */
export async function fetchLinkedPage(link, fetchPage = fetch) {
  const signal = AbortSignal.timeout(3000);
  let url = approved(new URL(link));
  for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
    const response = await fetchPage(url, { redirect: "manual", signal });
    const location = response.headers.get("location");
    if (!REDIRECTS.has(response.status) || location === null) return response;
    await response.body?.cancel();
    url = approved(new URL(location, url));
  }
  throw new Error(`More than ${MAX_REDIRECTS} redirects`);
}
