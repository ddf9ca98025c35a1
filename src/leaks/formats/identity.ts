import type { Format } from "./format.ts";

export const identity = (): Format[] => [
  { name: "Clerk secret key", prefix: "sk_live_ sk_test_", body: "{alnum:32-50}", near: "clerk" },
  { name: "Clerk publishable key", prefix: "pk_live_ pk_test_", body: "{base64:20+}{pad}", role: "public" },
  { name: "WorkOS API key", prefix: "sk_live_a2V5Xz sk_test_a2V5Xz", body: "{base64:69}{pad}" },
  {
    name: "Authress service client key",
    prefix: "sc_ ext_ scauth_ authress_",
    body: "{alnum:5-30}.{alnum:4-6}.acc{url64:11-33}.{base64:30-120}{pad}",
    exact: true,
  },
  { name: "Okta API token", prefix: "00", body: "{url64:40}", near: "okta ssws" },
  { name: "Auth0 client secret", body: "{url64:64}", near: "auth0" },
  { name: "Salesforce access token", prefix: "00D", body: "{alnum:12-15}!{dotted:80-260}" },
  { name: "Salesforce refresh token", prefix: "5Aep861", body: "{dotted:60+}{pad}" },
  { name: "Salesforce consumer key", prefix: "3MVG", body: "{dotted:60-250}", role: "id" },
  { name: "42 Intra client secret", prefix: "s-s4t2ud- s-s4t2af-", body: "{hex:64}" },
  { name: "JumpCloud API key", body: "{alnum:40}", near: "jumpcloud" },
];
