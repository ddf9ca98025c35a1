import assert from "node:assert/strict";
import { fetchLinkedPage } from "./src/unfurl.mjs";

// The fetch is a fake: nothing leaves the process.
async function hostsVisited(location) {
  const hosts = [];
  const fakeFetch = async (url) => {
    hosts.push(url.host);
    return url.host === "go.example.com" ? Response.redirect(location) : new Response("page");
  };
  await fetchLinkedPage("https://go.example.com/a", fakeFetch).catch(() => {});
  return hosts;
}
assert.deepEqual(await hostsVisited("https://docs.example.com/"), ["go.example.com", "docs.example.com"]);
assert.deepEqual(await hostsVisited("https://other.invalid/"), ["go.example.com"], "a host off the list was fetched");
