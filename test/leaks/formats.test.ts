import { createHash } from "node:crypto";
import { crc32 } from "node:zlib";
import { describe, expect, test } from "vitest";
import { formats } from "../../src/leaks/formats/all.ts";
import { listPatterns } from "../../src/leaks/scanner.ts";
import { fake } from "../support/secrets.ts";
import { lineWith, valuesOf } from "./generate.ts";
import { ALPHABETS, alnum, base64, blocked, blocking, hex, jwt, random, scan, uuid } from "./support.ts";

describe("every format", () => {
  test.each(formats().filter(({ role }) => role === undefined))("$name blocks, once and whole", (format) => {
    for (const value of valuesOf(format)) expect(blocked(lineWith(format, value))).toEqual([value]);
  });

  test.each(formats().filter(({ role }) => role !== undefined))("$name does not block, even as a key", (format) => {
    for (const value of valuesOf(format)) expect(blocked(`${format.near ?? "api"}_key = "${value}"`)).toEqual([]);
  });

  test("has a name of its own, which is listed", () => {
    const names = formats().map(({ name }) => name);
    expect(new Set(names).size).toBe(names.length);
    expect(listPatterns()).toEqual(
      expect.arrayContaining(
        formats()
          .filter(({ role }) => !role)
          .map(({ name }) => name),
      ),
    );
  });
});

describe("offline checks", () => {
  const crcHex = (text: string) => crc32(text).toString(16).padStart(8, "0");
  const reversed = (text: string) => Buffer.from(crcHex(text), "hex").reverse();
  const signed = (head: string, tail: (head: string) => string) => head + tail(head);
  const json = base64(JSON.stringify({ o: "4711", n: "stack-metrics", k: alnum(24) }));
  const base32 = (bytes: Buffer) =>
    [...bytes.readUIntBE(0, 5).toString(32).padStart(8, "0")]
      .map((digit) => ALPHABETS.BASE32[Number.parseInt(digit, 32)])
      .join("");
  const bech32 = (name: string, data: string) => {
    const codes = [...Buffer.from(name)];
    const values = [
      ...codes.map((c) => c >> 5),
      0,
      ...codes.map((c) => c & 31),
      ...[...`${data}qqqqqq`].map((c) => ALPHABETS.bech32.indexOf(c)),
    ];
    let sum = 1;
    for (const value of values) {
      const top = sum >> 25;
      sum = ((sum & 0x1ffffff) << 5) ^ value;
      for (const [bit, generator] of [0x3b6a57b2, 0x26508e6d, 0x1ea119fa, 0x3d4233dd, 0x2a1462b3].entries())
        sum ^= (top >> bit) & 1 ? generator : 0;
    }
    return `${name}1${data}${[25, 20, 15, 10, 5, 0].map((shift) => ALPHABETS.bech32[((sum ^ 1) >> shift) & 31]).join("")}`;
  };

  test.each([
    ["GitHub", fake.github()],
    [
      "GitHub fine-grained",
      signed(
        `github_pat_${alnum(22)}_${alnum(43)}`,
        (head) => base32(createHash("sha256").update(head).digest()) + alnum(8),
      ),
    ],
    ["GitLab", signed(`glpat-${alnum(40)}.01.14`, (head) => crc32(head).toString(36).padStart(7, "0"))],
    ["Cloudflare", `cfut_${signed(alnum(40), crcHex)}`],
    ["Zuplo", `zpka_${signed(hex(32), (head) => `_${crcHex(head)}`)}`],
    ["Atlassian", signed(`ATATT3${alnum(177)}=`, (head) => crcHex(head).toUpperCase())],
    ["Grafana", signed(`glsa_${alnum(32)}`, (head) => `_${reversed(head).toString("hex")}`)],
    ["Confluent", `cflt${signed(alnum(54), (head) => base64(reversed(head)).slice(0, 6))}`],
    ["PyPI", `pypi-${Buffer.from(`\x02\x01\x08pypi.org${alnum(70)}`).toString("base64url")}`],
    ["Grafana Cloud", `glc_${json}`],
    ["Sentry", `sntrys_${json}_${alnum(43)}`],
    ["age", bech32("age-secret-key-", random(ALPHABETS.bech32, 52)).toUpperCase()],
  ])("%s: a pass confirms, and a failure still blocks", (_, token) => {
    const at = token.search(/pypi-|eyJ/) === -1 ? 20 : token.search(/AgE|eyJ/) + 7;
    const mistyped = token.slice(0, at) + (token[at] === "0" ? "2" : "0") + token.slice(at + 1);
    expect(scan(token).map(({ severity }) => severity)).toEqual(["critical"]);
    expect(scan(mistyped.replace(/(eyJ\w{3})\w{4}/, "$1AAAA")).map(({ severity }) => severity)).toEqual(["medium"]);
  });
});

describe("a vendor's token", () => {
  const token = `glpat-${alnum(20)}`;

  test.each([
    `TOKEN=${token}`,
    `https://oauth2:${token}@gitlab.com/a/b.git`,
    `https://host.dev/hooks/${alnum(20)}/${token}?x=1`,
    `"first line\\n${token}\\n"`,
    `<t>${token}</t>`,
    `PREFIX_${token}`,
    `redirect=https%3A%2F%2Fa.dev%2F%3Ft%3D${token}`,
    `\ufeff${token}\r\n`,
    `日本語${token}。`,
    `\0\0\x01${token}\0`,
    `password = "${token}" # example`,
  ])("is one finding in %j", (text) => {
    expect(blocking(text).map(({ patterns }) => patterns)).toEqual([["GitLab personal, project or group token"]]);
  });

  test("blocks in tests and manuals too", () => {
    for (const path of ["test/api.test.js", "docs/api.md"]) expect(blocked(`f("${token}")`, path)).toEqual([token]);
  });

  test("is taken whole when it is longer than any seen, and blocks in a shape that is new", () => {
    for (const value of [`ghp_${alnum(60)}`, `sk-proj-${alnum(48)}`]) expect(blocked(`f("${value}")`)).toEqual([value]);
  });

  test("goes by the longest prefix", () => {
    expect(scan(`sk-or-v1-${hex(64)}`)[0].patterns).toEqual(["OpenRouter API key"]);
  });

  test.each([
    ["a longer word", `xAKIA${random(ALPHABETS.BASE32, 16)}`],
    ["a longer value", `AKIA${random(ALPHABETS.BASE32, 30)}`],
    ["an image", `data:image/png;base64,${alnum(200)}/AKIA${random(ALPHABETS.BASE32, 16)}/${alnum(200)}`],
    ["a wrapped blob", `\n${alnum(64)}\nEAAA${alnum(60)}\n${alnum(64)}\n`],
    ["a name", "ASIAPACIFICREGIONONE re_compile1_cachedpatternsforallroutes"],
    ["filler", `ghp_${"x".repeat(36)} npm_${"0".repeat(36)} ghp_${ALPHABETS.lower}`],
    ["a stand-in", `AKIA${random(ALPHABETS.BASE32, 9)}EXAMPLE glpat-your-token-goes-here-1`],
    ["a manual's sample", `ghp_16C7e42F${hex(28)} sk_test_4eC39H${alnum(18)}`],
    ["a client's settings", `{ apiKey: "AIza${alnum(35)}", authDomain: "shop.firebaseapp.com" }`],
    ["a site key", `RECAPTCHA_SITE_KEY=6L${alnum(38)}`],
  ])("is not seen in %s", (_, text) => {
    expect(blocked(text)).toEqual([]);
  });
});

describe("a shapeless token", () => {
  test("is named by a vendor in its name or close by", () => {
    expect(scan(`datadog: ${hex(32)}`)[0].patterns).toEqual(["Datadog API key"]);
    expect(scan(`[heroku]\napi_key = ${uuid()}`)[0].patterns).toEqual(["Heroku older API key"]);
  });

  test("is not an id or a hash beside the vendor's name", () => {
    expect(blocked(`HEROKU_APP_ID=${uuid()}\nsentry_sha256: ${hex(64)}\nglobal = "${hex(35)}"`)).toEqual([]);
  });

  test("is found beside its id", () => {
    const [id, secret, token] = [fake.aws(), alnum(40), hex(32)];
    expect(blocked(`deploy,${id},${secret},${hex(40)}`)).toEqual([id, secret]);
    expect(blocked(`new Client("AC${hex(32)}", "${token}")`)).toEqual([token]);
  });
});

describe("a JSON Web Token", () => {
  test.each([
    [{ sub: "u-71" }, "app.js", ["high"]],
    [{ sub: "u-71", exp: 1_500_000_000 }, "app.js", ["low"]],
    [{ sub: "u-71" }, "app.test.js", ["info"]],
    [{ sub: "1234567890", name: "John Doe" }, "app.js", ["info"]],
    [{ role: "service_role" }, "app.test.js", ["critical"]],
    [{ role: "service_role", iss: "supabase-demo" }, "app.js", ["info"]],
    [{ role: "anon" }, "app.js", []],
  ])("with %j in %s is %j", (claims, path, severities) => {
    expect(scan(`token = "${jwt(claims)}"`, path).map(({ severity }) => severity)).toEqual(severities);
  });
});
