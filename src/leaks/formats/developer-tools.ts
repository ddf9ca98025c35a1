import type { Format } from "./format.ts";

export const developerTools = (): Format[] => [
  { name: "Postman API key", prefix: "PMAK-", body: "{hex:24}-{hex:34}" },
  { name: "Postman collection access key", prefix: "PMAT-", body: "{UPPER:26}" },
  { name: "ReadMe API key", prefix: "rdme_", body: "{lower:70}" },
  { name: "WunderGraph Cosmo key", prefix: "cosmo_", body: "{hex:32}", exact: true },
  { name: "Portainer access token", prefix: "ptr_", body: "{base64:43}=", near: "portainer x-api-key" },
  { name: "WakaTime API key", prefix: "waka_", body: "{uuid}|{lower:36-64}" },
  { name: "RapidAPI key", body: "{alnum:50}", near: "rapidapi" },
  { name: "ngrok auth token", body: "{alnum:27}_{alnum:20-22}", near: "ngrok" },
];
