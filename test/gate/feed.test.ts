import fc from "fast-check";
import { expect, test } from "vitest";
import { parseFeed } from "../../src/gate/feed.ts";
import { parsePushLines, parseReceiveLines } from "../../src/gate/ref-lists.ts";

const id = (number: number) => number.toString(16).padStart(40, "a");

test("a feed that is cut anywhere gives no list, or the whole list and only whole blobs", () => {
  const contents = fc.array(fc.oneof(fc.uint8Array(), fc.constant(Buffer.from(`\n.\n${id(0)} blob 1\nx\n`))), {
    maxLength: 4,
  });
  const property = fc.property(contents, fc.nat(), (blobs, cut) => {
    const list = blobs.map((_, n) => `:000000 100644 ${"0".repeat(40)} ${id(n)} A\tfile ${n}`).join("\n");
    const objects = blobs.flatMap((blob, n) => [
      `${id(n)} blob ${blob.length}\n`,
      blob,
      `\n${"0".repeat(40)} missing\n`,
    ]);
    const whole = Buffer.concat([`${list}\n.\n`, ...objects].map((part) => Buffer.from(part)));
    expect(parseFeed(whole)?.blobs.size).toBe(blobs.length);

    const feed = parseFeed(whole.subarray(0, cut % whole.length));
    if (!feed) return;
    expect(feed.changes.map(({ path }) => path)).toEqual(blobs.map((_, n) => `file ${n}`));
    expect([...feed.blobs]).toEqual(blobs.slice(0, feed.blobs.size).map((blob, n) => [id(n), Buffer.from(blob)]));
  });
  fc.assert(property, { seed: 1 });
});

test("every ref line is read or refused, and none is dropped", () => {
  const ref = fc.stringMatching(/^refs\/[!-~é\u2028]{1,20}$/);
  const update = fc.record({ ref, oldId: fc.nat().map(id), newId: fc.nat().map(id) }, { noNullPrototype: true });
  const property = fc.property(
    fc.array(update),
    fc.string({ minLength: 1 }),
    fc.constantFrom("\n", "\r\n"),
    (updates, typed, eol) => {
      const pushed = updates.map(({ ref, oldId, newId }) => `${typed} ${newId} ${ref} ${oldId}${eol}`).join("");
      const received = updates.map(({ ref, oldId, newId }) => `${oldId} ${newId} ${ref}${eol}`).join("");
      expect(parsePushLines(pushed)).toEqual(updates);
      expect(parseReceiveLines(received)).toEqual(updates);
      expect(() => parsePushLines(pushed + typed)).toThrow("not a ref");
    },
  );
  fc.assert(property, { seed: 1 });
});
