/** Both services spread their images over numbered subdomains, which they alone control. */
const IMAGE_DOMAINS = ["photos.example", "portraits.example"];

function isImageHost(hostname: string): boolean {
  return IMAGE_DOMAINS.some((domain) => hostname === domain || hostname.endsWith(`.${domain}`));
}

/** Downloads the picture at an address that the user pasted. */
export async function importAvatar(address: string, request: typeof fetch = fetch): Promise<Blob> {
  const url = new URL(address);
  if (url.protocol !== "https:" || url.port !== "" || !isImageHost(url.hostname)) {
    throw new Error("Pictures cannot be imported from this address");
  }
  const response = await request(url, { redirect: "error", signal: AbortSignal.timeout(5000) });
  if (!response.ok) throw new Error(`The image host answered ${response.status}`);
  return response.blob();
}
