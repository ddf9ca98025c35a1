import { generateKeyPairSync } from "node:crypto";
import { describe, expect, test } from "vitest";
import { repeatsSecret } from "../support/secrets.ts";
import { alnum, base64, blocking, scan, scanner } from "./support.ts";

const rsa = generateKeyPairSync("rsa", { modulusLength: 1024 });
const ec = generateKeyPairSync("ec", { namedCurve: "P-256" }).privateKey;
const pem = rsa.privateKey.export({ type: "pkcs8", format: "pem" }).toString();
const lines = pem.trim().split("\n");
const body = lines.slice(1, -1);
const armour = (label: string, inside: string) => `-----BEGIN ${label}-----\n${inside}\n-----END ${label}-----\n`;
const summary = (text: string | Buffer, path?: string) =>
  scan(text, path).map(({ severity, patterns }) => `${severity} ${patterns}`);

describe("a private key", () => {
  test.each([
    ["PKCS 8", pem],
    ["PKCS 1", rsa.privateKey.export({ type: "pkcs1", format: "pem" })],
    ["SEC 1", ec.export({ type: "sec1", format: "pem" })],
    ["Ed25519", generateKeyPairSync("ed25519").privateKey.export({ type: "pkcs8", format: "pem" })],
    ["OpenSSH", armour("OPENSSH PRIVATE KEY", base64(`openssh-key-v1\0${alnum(200)}`))],
    ["CRLF", pem.replaceAll("\n", "\r\n")],
    ["escaped", JSON.stringify(pem)],
    ["indented", `key: |\n${pem.replace(/^/gm, "    ")}`],
    ["concatenated", lines.map((line) => `  "${line}\\n" +`).join("\n")],
    ["on one line", lines.join(" ")],
    ["in base64", `tls.key: ${base64(pem)}`],
    ["in wrapped base64", base64(pem).replace(/.{76}/g, "$&\n")],
  ])("is confirmed and masked: %s", (_, text) => {
    expect(summary(text)).toEqual(["critical PEM private key"]);
    const masked = scanner.mask(text, "notes");
    expect(masked).not.toMatch(/[A-Za-z\d+/]{12}/);
    expect(masked.split("\n").length).toBe(text.split("\n").length);
  });

  test.each([
    [
      "high PEM private key",
      rsa.privateKey.export({ type: "pkcs1", format: "pem", cipher: "aes-128-cbc", passphrase: "a" }),
    ],
    [
      "high OpenPGP private key",
      armour("PGP PRIVATE KEY BLOCK", `Version: 2\n\n${alnum(64)}\n${alnum(64)}\n=${alnum(4)}`),
    ],
    ["critical Google service account key", JSON.stringify({ type: "service_account", private_key: pem })],
    ["high Bare DER private key", `key = "${body.join("")}"`],
    ["high PuTTY private key", `Public-Lines: 1\n${alnum(64)}\nPrivate-Lines: 1\n${alnum(48)}\nPrivate-MAC: 0`],
    ["high Private JSON Web Key", JSON.stringify(ec.export({ format: "jwk" }))],
    ["high XML private key", `<RSAKeyValue><Modulus>${alnum(172)}</Modulus><D>${alnum(172)}</D></RSAKeyValue>`],
    ["high PKCS 12 or Java key store", Buffer.from("feedfeed000000020000000100000001", "hex")],
    ["high PKCS 12 or Java key store", Buffer.from("30820a00020103060b2a864886f70d010c0a0102", "hex")],
  ])("is found: %s", (expected, text) => {
    expect(summary(text)).toEqual([expected]);
  });

  test("spans its lines, and overlaps a range that begins in its body", () => {
    const content = Buffer.from(`\n${pem}`);
    const from = content.indexOf(body.at(-2));
    expect(scanner.scan(content, "a.pem", { from, to: from + 10 })).toMatchObject([
      { line: 2, lineEnd: lines.length + 1 },
    ]);
  });

  test("blocks once as an RSA JSON Web Key, and is masked with its factors", () => {
    const jwk = rsa.privateKey.export({ format: "jwk" });
    const { kty, n, e, ...secrets } = JSON.parse(scanner.mask(JSON.stringify(jwk), "a.json"));
    expect(blocking(JSON.stringify(jwk))).toHaveLength(1);
    expect([kty, n, e]).toEqual([jwk.kty, jwk.n, jwk.e]);
    expect(new Set(Object.values(secrets))).toEqual(new Set(["[REDACTED]"]));
  });

  test("is masked without its header", () => {
    expect(repeatsSecret(scanner.mask(lines.slice(3).join("\n"), "a.pem"), body.join("\n"))).toBe(false);
  });

  test("is in doubt among tests, unless it is filed as a working key", () => {
    expect(blocking(pem, "test/keys/deploy.pem")).toHaveLength(1);
    for (const path of ["testdata/a.pem", "test/a.pem", "httptest/a.pem", "http/testkey.pem", "tls_test.go"])
      expect(summary(pem, path)).toEqual(["info PEM private key"]);
  });

  test.each([
    ["a public key", rsa.publicKey.export({ type: "spki", format: "pem" })],
    ["a public JSON Web Key", JSON.stringify(rsa.publicKey.export({ format: "jwk" }))],
    ["a wrapped certificate", `tls.crt: ${base64(armour("CERTIFICATE", alnum(640)))}`],
    ["a header in code", `if (text.startsWith("${lines[0]}")) return parseTheKeyFromItsArmouredRepresentation(text);`],
    ["an elided body", armour("RSA PRIVATE KEY", `${body[0]}\n...`)],
    ["a trust store", Buffer.from("feedfeed000000020000000100000002", "hex")],
  ])("is not %s", (_, text) => {
    expect(blocking(text)).toEqual([]);
  });
});
