// Made-up credentials and their look-alikes. Written from how they appear in use; nothing here reads src/leaks.
import { createECDH, createHash, createPrivateKey } from "node:crypto";
import { crc32 } from "node:zlib";
import { pick, type Random } from "../harness/real-code.ts";

const DIGITS = "0123456789";
const UPPER = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const LOWER = UPPER.toLowerCase();
const ALNUM = DIGITS + UPPER + LOWER;
const WORDS =
  "autumn falcon harbor maple copper dragon violet summit pepper orbit lagoon winter cobalt monkey river".split(" ");

export type Values = ReturnType<typeof valuesFrom>;

export function valuesFrom(random: Random) {
  const of = (alphabet: string) => (length: number) =>
    Array.from({ length }, () => pick([...alphabet], random)).join("");
  const [digits, upper, hex, alnum] = [of(DIGITS), of(UPPER + DIGITS), of(`${DIGITS}abcdef`), of(ALNUM)];
  const bytes = (length: number): Buffer => Buffer.from(hex(2 * length), "hex");
  const word = (): string => pick(WORDS, random);
  const title = (): string => word().replace(/./, (letter) => letter.toUpperCase());
  const json = (value: object): string => Buffer.from(JSON.stringify(value)).toString("base64url");
  const url64 = of(`${ALNUM}-_`);
  return {
    one: <Item>(...items: Item[]): Item => pick(items, random),
    digits,
    upper,
    hex,
    alnum,
    url64,
    word,
    title,
    letters: of(UPPER + LOWER),
    lower: of(LOWER + DIGITS),
    base32: of(`${UPPER}234567`),
    punctuated: of(`${ALNUM}!#%^*-_=+`),
    base64: (length: number): string => bytes(length).toString("base64"),
    uuid: (): string => [8, 4, 4, 4, 12].map(hex).join("-"),
    sha: (): string => createHash("sha512").update(alnum(9)).digest("base64"),
    jwt: (claims: object): string => `${json({ alg: "HS256", typ: "JWT" })}.${json(claims)}.${url64(43)}`,
    /** Thirty characters and their checksum, as GitHub and npm issue them. */
    checksummed(): string {
      const body = alnum(30);
      return body + [5, 4, 3, 2, 1, 0].map((place) => ALNUM[Math.floor(crc32(body) / 62 ** place) % 62]).join("");
    },
    /** On the curve P-256, since Node cannot seed an RSA key. */
    privateKey() {
      const [curve, d] = [createECDH("prime256v1"), bytes(32)];
      curve.setPrivateKey(d);
      const point = curve.getPublicKey();
      const [x, y] = [point.toString("base64url", 1, 33), point.toString("base64url", 33)];
      return createPrivateKey({ key: { kty: "EC", crv: "P-256", x, y, d: d.toString("base64url") }, format: "jwk" });
    },
  };
}

/** A name that people give it, and the value. */
export type Credential = (v: Values) => readonly [name: string, value: string];

export const VENDOR_TOKENS: readonly Credential[] = [
  (v) => ["github token", `${v.one("ghp", "gho", "ghs")}_${v.checksummed()}`],
  (v) => ["github token", `ghp_${v.alnum(36)}`],
  (v) => ["gh pat", `github_pat_11${v.upper(7)}0${v.alnum(12)}_${v.alnum(59)}`],
  (v) => ["gitlab token", `glpat-${v.url64(20)}`],
  (v) => ["npm token", `npm_${v.checksummed()}`],
  (v) => ["aws access key id", `AKIA${v.base32(16)}`],
  (v) => ["openai api key", `sk-proj-${v.url64(74)}${btoa("OpenAI")}${v.url64(74)}`],
  (v) => ["anthropic api key", `sk-ant-api03-${v.url64(93)}AA`],
  (v) => ["gemini api key", `AIzaSy${v.url64(33)}`],
  (v) => ["google client secret", `GOCSPX-${v.url64(28)}`],
  (v) => ["groq api key", `gsk_${v.alnum(20)}WGdyb3FY${v.alnum(24)}`],
  (v) => ["hf token", `hf_${v.letters(34)}`],
  (v) => ["replicate token", `r8_${v.alnum(37)}`],
  (v) => ["stripe key", `sk_live_51${v.alnum(97)}`],
  (v) => ["stripe webhook secret", `whsec_${v.alnum(32)}`],
  (v) => ["slack bot token", `xoxb-${v.digits(13)}-${v.digits(13)}-${v.alnum(24)}`],
  (v) => ["slack webhook", `https://hooks.slack.com/services/T0${v.upper(9)}/B0${v.upper(9)}/${v.alnum(24)}`],
  (v) => ["discord token", `${btoa(`1${v.digits(17)}`)}.G${v.url64(5)}.${v.url64(38)}`],
  (v) => ["telegram bot token", `6${v.digits(9)}:AA${v.url64(33)}`],
  (v) => ["sendgrid api key", `SG.${v.url64(22)}.${v.url64(43)}`],
  (v) => ["mailchimp api key", `${v.hex(32)}-us${v.one(6, 14, 21)}`],
  (v) => ["shopify access token", `shpat_${v.hex(32)}`],
  (v) => ["digitalocean token", `dop_v1_${v.hex(64)}`],
  (v) => ["databricks token", `dapi${v.hex(32)}`],
  (v) => ["docker token", `dckr_pat_${v.url64(27)}`],
  (v) => ["vault token", `hvs.CAESI${v.url64(86)}`],
  (v) => ["terraform token", `${v.alnum(14)}.atlasv1.${v.alnum(67)}`],
  (v) => ["postman api key", `PMAK-${v.hex(24)}-${v.hex(34)}`],
  (v) => ["linear api key", `lin_api_${v.alnum(40)}`],
  (v) => ["new relic api key", `NRAK-${v.upper(27)}`],
  (v) => ["azure client secret", `${v.alnum(3)}8Q~${v.url64(34)}`],
  (v) => ["session token", v.jwt({ sub: v.uuid(), exp: 4_000_000_000 })],
];

export const SHAPELESS_KEYS: readonly Credential[] = [
  (v) => ["aws secret access key", v.base64(30)],
  (v) => ["datadog api key", v.hex(32)],
  (v) => ["twilio auth token", v.hex(32)],
  (v) => ["heroku api key", v.uuid()],
  (v) => ["mistral api key", v.alnum(32)],
  (v) => ["cloudflare api token", v.url64(40)],
  (v) => [
    v.one("api key", "api token", "access token", "auth token"),
    v.one(v.hex(32), v.alnum(24), v.uuid(), v.lower(40)),
  ],
  (v) => [
    v.one("client secret", "app secret", "jwt secret", "signing key"),
    v.one(v.hex(64), v.base64(32), v.url64(43)),
  ],
  (v) => [`${v.word()} ${v.one("key", "token", "secret")}`, v.one(v.alnum(20), v.upper(16), v.hex(40))],
  (v) => ["secret key", v.punctuated(50)],
];

export const PASSWORDS: readonly ((v: Values) => string)[] = [
  (v) => v.alnum(v.one(12, 16, 20, 32)),
  (v) => v.punctuated(v.one(12, 16, 24)),
  (v) => `${v.title()}${v.digits(v.one(2, 4))}${v.one("!", "#", "")}`,
  (v) => `${v.title()}${v.one("", "_", "-")}${v.title()}${v.digits(2)}`,
  (v) => `${v.word()}${v.digits(v.one(2, 4))}`,
  (v) => `${v.title()}${v.word()}!`.replaceAll("o", "0").replaceAll("e", "3"),
  (v) => `${v.word()}-${v.word()}-${v.word()}-${v.word()}`,
  (v) => `${v.word()}${v.word()}`,
];

/** Values that stand under a secret's name and are none. */
export const STAND_INS: readonly ((v: Values) => string)[] = [
  (v) =>
    v.one("changeme", "CHANGE_ME", "your-api-key-here", "YOUR_TOKEN", "<insert key>", "REPLACE_WITH_SECRET", "todo"),
  (v) =>
    v.one("${API_KEY}", "$SECRET_V2", "{{ .Values.db.password }}", "${{ secrets.S3_KEY }}", "%DB_PASS%", "@db.pw@"),
  (v) => v.one("password", "secret", "admin", "test1234", "postgres", "********", "none"),
  (v) => `${v.one("ghp_", "sk_live_", "xoxb-", "sk-", "glpat-")}${v.one("x", "X", "0").repeat(v.one(24, 36))}`,
  (v) => `${v.one("sk-proj-", "ghp_", "AKIA")}${v.alnum(4)}...${v.alnum(4)}`,
  (v) => `AKIA${v.base32(9)}EXAMPLE`,
  (v) => v.one(DIGITS + DIGITS, LOWER, `${DIGITS}abcdef`.repeat(2), "00000000-0000-0000-0000-000000000000"),
  (v) => v.one("/run/secrets/db_v2", "./certs/server.key", "arn:aws:secretsmanager:eu-west-1:4711:secret:db-a1B2c3"),
  (v) => `${v.word()}-${v.word()}-${v.one("secret", "credentials", "v2")}`,
  (v) => v.one(`$2b$12$${v.alnum(53)}`, `ENC[AES256_GCM,data:${v.base64(18)}]`, `{cipher}${v.hex(64)}`),
  (v) => v.one("Enter at least 8 characters", "Mot de passe", "X-Api-Key", "auth.errors.tooShort"),
];

/** Random values whose name shows that they are no secret. */
export const HARMLESS_VALUES: readonly Credential[] = [
  (v) => [v.one("commit", "checksum", "etag", "build hash", "token hash"), v.hex(v.one(32, 40, 64))],
  (v) => [v.one("client id", "tenant id", "key id", "request id", "credentials id"), v.uuid()],
  (v) => [
    v.one("public key", "cache key", "idempotency key", "next page token", "author"),
    v.one(v.base64(32), v.alnum(24)),
  ],
  (v) => ["stripe publishable key", `pk_live_${v.alnum(24)}`],
  (v) => ["posthog key", `phc_${v.alnum(43)}`],
  (v) => ["recaptcha site key", `6L${v.url64(38)}`],
  (v) => ["supabase anon key", v.jwt({ iss: "supabase", role: "anon" })],
  (v) => ["sentry dsn", `https://${v.hex(32)}@o${v.digits(6)}.ingest.sentry.io/${v.digits(7)}`],
  (v) => ["twilio account sid", `AC${v.hex(32)}`],
  (v) => ["token address", `0x${v.hex(40)}`],
];
