import type { Format } from "./format.ts";

export const general = (): Format[] => [
  { name: "age identity", prefix: "AGE-SECRET-KEY-1", body: "{BECH32:58}", check: "bech32" },
  { name: "age recipient", prefix: "age1", body: "{bech32:58}", check: "bech32", role: "public" },
  { name: "NATS key seed", prefix: "SU SA SO", body: "{BASE32:56}", near: "nkey seed nats" },
  { name: "One-time-password seed", body: "{BASE32:16-64}", near: "otpauth totp", selfIssued: true },
  {
    name: "WireGuard private or preshared key",
    body: "{base64:43}=",
    near: "privatekey presharedkey",
    selfIssued: true,
  },
  { name: "Laravel application key", prefix: "base64:", body: "{base64:43}=", near: "app_key" },
  { name: "Rails secret key base", body: "{hex:128}", near: "secret_key_base", selfIssued: true },
  { name: "Rails master key", body: "{hex:32}", near: "rails_master_key master.key", selfIssued: true },
  { name: "Ethereum private key", body: "[0x]{Hex:64}", near: "private_key privkey", selfIssued: true },
];
