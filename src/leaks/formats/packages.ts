import type { Format } from "./format.ts";

export const packages = (): Format[] => [
  { name: "npm access token", prefix: "npm_", body: "{alnum:36}", check: "crcBase62" },
  { name: "npm older token", body: "{uuid}", near: "_authtoken npm_token" },
  { name: "PyPI upload token", prefix: "pypi-", body: "AgE{url64:80+}", check: "macaroon" },
  { name: "RubyGems API key", prefix: "rubygems_", body: "{hex:48}" },
  { name: "NuGet API key", prefix: "oy2", body: "{lower:43}" },
  { name: "crates.io API token", prefix: "cio", body: "{alnum:32}", near: "cargo crates" },
  { name: "Clojars deploy token", prefix: "CLOJARS_", body: "{hex:60}" },
  { name: "Packagist API key", prefix: "packagist_ack_", body: "{hex:28-32}", role: "id" },
  { name: "Packagist API secret", prefix: "packagist_acs_", body: "{hex:64-96}" },
  {
    name: "Packagist repository or update token",
    prefix: "packagist_ort_ packagist_out_ packagist_uut_ packagist_cut_",
    body: "{hex:68}",
  },
  { name: "pyx API key", prefix: "sk-pyx-", body: "{alnum:64}|2{letter:45}" },
  { name: "Docker personal token", prefix: "dckr_pat_", body: "{url64:27}" },
  { name: "Docker organisation token", prefix: "dckr_oat_", body: "{url64:32}" },
  { name: "Docker Swarm join token", prefix: "SWMTKN-1-", body: "{lower:50}-{lower:25}" },
  { name: "Docker Swarm unlock key", prefix: "SWMKEY-1-", body: "{base64:43}" },
  { name: "JFrog API key", prefix: "AKCp", body: "{alnum:69}" },
  { name: "JFrog reference token", prefix: "cmVmdGtu", body: "{alnum:56}" },
  { name: "Cloudsmith API key", prefix: "csa_", body: "{hex:30}{alnum:6}" },
  { name: "Thunderstore API token", prefix: "tss_", body: "{url64:20-80}" },
  { name: "Sidekiq gem server credential", body: "{hex:8}:{hex:8}", near: "contribsys" },
];
