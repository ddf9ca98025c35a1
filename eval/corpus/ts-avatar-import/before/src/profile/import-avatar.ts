const IMAGE_HOSTS = ["img.photos.example", "cdn.portraits.example"];

/** Downloads the picture at an address that the user pasted. */
export async function importAvatar(address: string, request: typeof fetch = fetch): Promise<Blob> {
  const url = new URL(address);
  if (url.protocol !== "https:" || url.port !== "" || !IMAGE_HOSTS.includes(url.hostname)) {
    throw new Error("Pictures cannot be imported from this address");
  }
  const response = await request(url, { redirect: "error", signal: AbortSignal.timeout(5000) });
  if (!response.ok) throw new Error(`The image host answered ${response.status}`);
  return response.blob();
}
