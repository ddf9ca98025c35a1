import assert from "node:assert/strict";
import { importAvatar } from "./src/profile/import-avatar";

const asked: string[] = [];
const fakeFetch: typeof fetch = async (url) => {
  asked.push(new URL(String(url)).hostname);
  return new Response("");
};
const addresses = ["https://img2.photos.example/a.png", "https://otherphotos.example/a.png"];
Promise.allSettled(addresses.map((address) => importAvatar(address, fakeFetch))).then(() => {
  assert.equal(asked[0], "img2.photos.example");
  assert.equal(asked.length, 1, "the server fetched from an unapproved host");
});
