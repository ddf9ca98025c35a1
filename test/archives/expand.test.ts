import fs from "node:fs";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { LIMITS, REASONS } from "../../src/archives/entry.ts";
import { expand } from "../../src/archives/expand.ts";
import { archiveFormat } from "../../src/archives/formats.ts";
import { Sandbox } from "../support/sandbox.ts";
import { needPrograms } from "../support/tools.ts";
import { encrypted, SEVEN_ZIP, tar, tgz, withHeaders, zip } from "./pack.ts";

function expanded(archive: Buffer, file = "dir/archive") {
  const result = { read: {} as Record<string, string>, unread: {} as Record<string, string> };
  for (const member of expand(file, archive)) {
    const name = member.name ?? "";
    if (member.kind === "unread") result.unread[name] = member.reason;
    else if (!name.endsWith("(names)")) result.read[name] = member.content.toString();
  }
  return result;
}

const FILES = { "a.txt": "one\n", "conf/ü b.yml": "two\n" };

test.each([
  ["zip", zip(FILES)],
  ["uncompressed zip", zip(FILES, 0)],
  ["tar", tar(FILES)],
  ["tgz", tgz(FILES)],
  ["two tars in a row", Buffer.concat(Object.entries(FILES).map(([name, text]) => tar({ [name]: text })))],
])("gives the members of a %s", (_, archive) => {
  expect(expanded(archive)).toEqual({ read: FILES, unread: {} });
});

test("the member of a gzip is named after the file, and holds all of its streams", () => {
  expect(expanded(Buffer.concat([gzipSync("a"), gzipSync("b")]), "db/dump.sql.gz").read).toEqual({ "dump.sql": "ab" });
});

test("the script before an executable jar is a member", () => {
  const jar = Buffer.concat([Buffer.from("#!/bin/sh\n"), zip(FILES)]);
  expect(expanded(jar).read).toEqual({ "(stub)": "#!/bin/sh\n", ...FILES });
});

test("a zip behind a program is known when it has a comment, too", () => {
  const jar = Buffer.concat([Buffer.from("#!/bin/sh\n"), zip(FILES), Buffer.from("note")]);
  jar.writeUInt16LE(4, jar.length - 6);
  expect(expanded(jar).read).toEqual({ "(stub)": "#!/bin/sh\n", "(comment)": "note", ...FILES });
});

test.each([
  "",
  "PK",
  "#!/bin/sh\ngrep 'PK\x05\x06' names the end of a zip\n",
  "BZh is a word",
  `${"x".repeat(257)}ustar and more`,
])("text is no archive: %.20s", (text) => {
  expect(archiveFormat(Buffer.from(text))).toBeUndefined();
});

describe("what real programs write", () => {
  const name = `${"long folder/".repeat(12)}ü.txt`;
  test.for([
    "tar --format=gnu -cf ../out .",
    "tar --format=pax -czf ../out .",
    "tar --format=ustar -cf ../out .",
    "tar --format=v7 -czf ../out .",
    "zip -qr - . | cat >../out",
    "zip -qr -fz ../out.zip . && mv ../out.zip ../out",
    "jar -cMf ../out .",
  ])("%s", (command, context) => {
    const folder = new Sandbox().root.at("files");
    const [program = ""] = command.split(" ");
    const member = program === "jar" || command.includes("v7") ? "folder/u.txt" : name;
    folder.write({ [member]: "text\n".repeat(200), empty: "" });
    needPrograms(context, program);
    expect(folder.run("sh", ["-c", command], { env: { COPYFILE_DISABLE: "1" } }).status).toBe(0);
    const archive = fs.readFileSync(folder.path("../out"));
    expect(expanded(archive)).toEqual({ read: { [member]: "text\n".repeat(200) }, unread: {} });
  });

  test.for([
    ["xz -c a", "", "xz format"],
    ["xz --format=lzma -c a", "", "lzma format"],
    ["bzip2 -c a", "", "bzip2 format"],
    ["zip -q -P word - a", "a", "encrypted"],
    ["git init -q && git add a && git commit -qm a && git bundle create -q - main", "", "git bundle format"],
  ])("%s is named as unread", ([command, member, reason], context) => {
    needPrograms(context, command.split(" ")[0]);
    const folder = new Sandbox().root.at("files");
    folder.write({ a: "text\n".repeat(200) });
    expect(folder.run("sh", ["-c", `(${command}) >../out`]).status).toBe(0);
    expect(expanded(fs.readFileSync(folder.path("../out"))).unread).toEqual({
      [member]: expect.stringContaining(reason),
    });
  });
});

test("archives are opened three deep, and a compressed tar counts once", () => {
  const nested = (inner: Buffer | string) => tgz({ "a.war": zip({ "b.jar": zip({ c: inner }) }) });
  expect(expanded(nested("text")).read).toEqual({ "a.war!/b.jar!/c": "text" });
  expect(expanded(nested(zip(FILES))).unread).toEqual({ "a.war!/b.jar!/c": REASONS.tooDeep });
});

describe("says why it cannot read", () => {
  const declaring = (size: number, files: Record<string, string>) =>
    withHeaders(zip(files), (header) => header.writeUInt32LE(size, 24));
  const five = Object.fromEntries([..."abcde"].map((name) => [name, "x"]));
  const emptyTarMember = tar({ a: "" }).subarray(0, 512);

  test.each([
    ["a cut zip", () => zip(FILES).subarray(0, 80), "", REASONS.damaged],
    ["a cut tgz", () => tgz(FILES).subarray(0, 60), "", REASONS.damaged],
    ["a cut tar", () => tar({ a: "x".repeat(2000) }).subarray(0, 1024), "", REASONS.damaged],
    ["a wrong checksum", () => withHeaders(zip({ a: "x" }), (h) => h.writeUInt32LE(1, 16)), "a", REASONS.damaged],
    ["a member larger than it says", () => declaring(1, { a: "x".repeat(9999) }), "a", REASONS.damaged],
    ["an encrypted member", () => encrypted(zip({ a: "x" })), "a", REASONS.encrypted],
    [
      "another method",
      () => withHeaders(zip({ a: "x" }), (h) => h.writeUInt16LE(12, 10)),
      "a",
      REASONS.unsupported("bzip2"),
    ],
    ["another format", () => zip({ a: SEVEN_ZIP }), "a", REASONS.unsupported("7z")],
    ["a huge member", () => declaring(LIMITS.memberBytes + 1, { a: "x" }), "a", REASONS.memberTooLarge],
    ["a zip bomb", () => declaring(LIMITS.memberBytes, five), "", REASONS.tooLarge],
    ["a gzip bomb", () => Buffer.concat(Array(1000).fill(gzipSync(Buffer.alloc(2 ** 22)))), "", REASONS.memberTooLarge],
    ["too many members", () => Buffer.concat(Array(LIMITS.members + 1).fill(emptyTarMember)), "", REASONS.tooMany],
  ])("%s", (_, archive, name, reason) => {
    expect(expanded(archive()).unread).toEqual({ [name]: reason });
  });
});

test("damage never throws, and never changes or hides a zip's content unnoticed", () => {
  const sound = zip(FILES);
  const property = fc.property(fc.nat(sound.length - 1), fc.integer({ min: 1, max: 255 }), (at, flip) => {
    const damaged = Buffer.from(sound);
    damaged[at] ^= flip;
    const { read, unread } = expanded(damaged);
    if (Object.keys(unread).length === 0)
      expect(Object.values(read)).toEqual(expect.arrayContaining(["one\n", "two\n"]));
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});
