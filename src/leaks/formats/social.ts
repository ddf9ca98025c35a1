import type { Format } from "./format.ts";

export const social = (): Format[] => [
  { name: "Meta access token", prefix: "EAA", body: "{alnum:80+}" },
  { name: "Meta app token", body: "{digit:12-18}{bar}{url64:24-40}" },
  { name: "Meta app secret", body: "{hex:32}", near: "facebook fb_app", publicNear: "client_token clienttoken" },
  { name: "Instagram access token", prefix: "IGQVJ", body: "{url64:100+}" },
  { name: "X (Twitter) bearer token", prefix: "AAAAAAAAAAAAAAAAAAAAA", body: "{percent64:80-100}", exact: true },
  { name: "X (Twitter) access token", body: "{digit:15-25}-{alnum:20-40}", near: "twitter" },
  { name: "X (Twitter) API or access secret", body: "{alnum:45-50}", near: "twitter" },
  { name: "Pinterest access token", prefix: "pina_", body: "{url64:20-200}", exact: true },
  { name: "Lichess personal token", prefix: "lip_", body: "{alnum:20}" },
  { name: "Twitch client secret or token", body: "{lower:30}", near: "twitch" },
  { name: "Spotify client secret", body: "{hex:32}", near: "spotify" },
  { name: "LinkedIn client secret", body: "{alnum:16}", near: "linkedin" },
];
