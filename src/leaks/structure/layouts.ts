// Files whose layout, and no name beside the value, says what is a secret. A new one is one more entry here.
import { once } from "../once.ts";
import { matchAt, type Passage } from "../passage.ts";
import { type Field, fieldAt, NO_FIELDS, type Tie } from "./field.ts";

export const LAYOUT_PATTERNS = { keyFile: "Secret in a key file", savedLogin: "Saved login" } as const;

interface Layout {
  /** Matches the path in lower case. */
  path: RegExp;
  /** Global. Each match is a secret. */
  value: RegExp;
  tie?: Tie;
  pattern?: string;
}

/** For the files that place.ts knows to hold credentials. */
const loginLayouts = once((): readonly Layout[] => [
  // host:port:database:user:password
  {
    path: /pgpass(?:\.conf)?$/,
    value: /(?<=^[^#:\n]{1,200}(?::[^:\n]{1,99}){3}:)\S+/gm,
    pattern: LAYOUT_PATTERNS.keyFile,
  },
  // user:realm:hash
  { path: /htdigest$/, value: /(?<=:)[\da-f]{32}\b/g },
  // user:uid:LM hash:NT hash
  { path: /smbpasswd$/, value: /(?<=:)[\dA-F]{32}\b/g },
  // user:hash:…, in which x, * and ! stand for none, and [host] user:password
  {
    path: /(?:passwd|shadow-?|rsyncd\.secrets|htpasswd\.\w+)$/,
    value: /(?<=^(?:\[\S{1,200} +|[\w.-]{1,200} +)?[\w.@$-]{1,80}:!?)[^\s:!*]{4,}/gm,
  },
  // "user" "password", and client server password addresses
  { path: /userlist\.txt$/, value: /(?<=^"[^"\n]{1,80}"[ \t]{1,40}")[^"\n]+/gm },
  { path: /ap-secrets$/, value: /(?<=^[^#\s]{1,80}[ \t]{1,40}\S{1,80}[ \t]{1,40}"?)[^\s"]+/gm },
  // What a browser encrypts with a key that lies in the same folder.
  { path: /logins\.json$/, value: /(?<="encryptedPassword": ?")[^"]+/g },
  {
    path: /cookies\.txt$/,
    value: /(?<=\t\d{1,12}\t[^\t\n]{0,40}(?:sess|sid|auth|token|login)[^\t\n]{0,40}\t)\S+/gim,
    tie: "loose",
  },
  { path: /\.ldif$/, value: /(?<=^userPassword:: )\S+/gim },
]);

/** A file that holds one value, and is named after it. */
const KEY_FILE: Layout = {
  path: /(?:\.key|(?:secret|token|password|passwd|api[_-]?key|vault[_-]?pass)s?(?:\.txt)?)$/,
  value: /(?<=^\s*)\S{8,}(?=\s*$)/g,
  tie: "firm",
  pattern: LAYOUT_PATTERNS.keyFile,
};
const LONGEST_KEY_FILE = 260;

export function readLayout({ text, place }: Passage): readonly Field[] {
  const layouts = place.holdsCredentials ? loginLayouts() : [];
  const candidates = text.length <= LONGEST_KEY_FILE ? [...layouts, KEY_FILE] : layouts;
  return candidates
    .filter(({ path }) => path.test(place.path.toLowerCase()))
    .flatMap(({ value, tie = "stored", pattern = LAYOUT_PATTERNS.savedLogin }) =>
      Array.from(text.matchAll(value), ({ index, 0: secret }) => fieldAt(index, secret, "password", tie, pattern)),
    );
}

/** A line of shadow or .htpasswd, in a file of any name. */
const ACCOUNT_LINE = /(?<=(?:^|\n)[\w.@-]{1,40}:)\$\w{1,8}\$[\w$./=,+-]{20,200}(?=[:\r\n]|$)/y;

export function readAccountLine({ text }: Passage, start: number): readonly Field[] {
  const hash = matchAt(ACCOUNT_LINE, text, start)?.[0];
  return hash === undefined ? NO_FIELDS : [fieldAt(start, hash, "password", "stored")];
}
