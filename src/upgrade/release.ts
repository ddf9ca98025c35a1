// Finds and downloads the newest release. scripts/release.mjs builds what this reads.
import { createHash } from "node:crypto";
import { fetch, ProxyAgent } from "undici";
import type { Environment } from "../git/run.ts";
import { proxyFor } from "../providers/transport.ts";
import { errorMessage, UserError } from "../support/errors.ts";

const CHECKSUM_LINE = /^([0-9a-f]{64}) [ *](commitbrief-(\d+\.\d+\.\d+)\.tgz)\s*$/gim;
const LIMIT_MIB = 64;
const PATIENCE_MS = 300_000;

interface Network {
  readonly env: Environment;
  readonly signal: AbortSignal;
}

export interface Release {
  readonly version: string;
  readonly url: URL;
  readonly sha256: string;
}

export function compareVersions(a: string, b: string): number {
  return a.localeCompare(b, "en", { numeric: true });
}

/** `location` is the URL of the folder that holds checksums.txt. */
export async function newestRelease(network: Network, location: string): Promise<Release> {
  const list = new URL("checksums.txt", location.replace(/\/?$/, "/"));
  const text = new TextDecoder().decode(await download(network, list));
  const [newest] = [...text.matchAll(CHECKSUM_LINE)]
    .map(([, sha256 = "", name = "", version = ""]) => ({
      version,
      url: new URL(name, list),
      sha256: sha256.toLowerCase(),
    }))
    .sort((a, b) => compareVersions(b.version, a.version));
  if (newest) return newest;
  throw new UserError(`${list} lists no release of commitbrief.`, {
    hint: "Check `releases` in commitbrief's package.json.",
  });
}

export async function downloadVerified(network: Network, { url, sha256 }: Release): Promise<Buffer> {
  const archive = await download(network, url);
  if (createHash("sha256").update(archive).digest("hex") === sha256) return archive;
  throw new UserError(`${url} does not match its SHA-256 in checksums.txt.`, {
    hint: "Nothing was changed. Try again.",
  });
}

async function download({ env, signal }: Network, url: URL): Promise<Buffer> {
  const proxy = proxyFor(url, env);
  try {
    const response = await fetch(url, {
      dispatcher: proxy ? new ProxyAgent(proxy) : undefined,
      signal: AbortSignal.any([signal, AbortSignal.timeout(PATIENCE_MS)]),
    });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of response.body ?? []) {
      size += chunk.length;
      if (size > LIMIT_MIB * 1024 * 1024) throw new Error(`it is larger than the limit of ${LIMIT_MIB} MiB`);
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  } catch (cause) {
    // fetch says only "fetch failed" or "terminated", and keeps the reason underneath.
    const reason = errorMessage((cause instanceof Error && cause.cause) || cause);
    throw new UserError(`Cannot download ${url}: ${reason}.`, {
      hint: "Nothing was changed. Check the connection and try again.",
      cause,
    });
  }
}
