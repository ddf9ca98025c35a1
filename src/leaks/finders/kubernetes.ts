// The values of a Kubernetes Secret, whatever they are called.
import { kindOfName } from "../assignments/names.ts";
import type { Candidate } from "../candidate.ts";
import { before, type Passage } from "../passage.ts";
import { base64Text } from "../values/decode.ts";
import { judgePassword } from "../values/rating.ts";

export const KUBERNETES_VALUE = "Kubernetes Secret value";

const KIND = "kind: Secret";
const LONGEST_MANIFEST = 8192;
const DATA_BLOCK = /^( {0,8})(data|stringData):[ \r]*\n(?:\1 .*\r?\n?|\r?\n)+/gm;
const ENTRY = /^ +([\w.-]+): +["']?([^\s"']{6,})["']?[ \r]*$/dgm;
/** What else people keep beside the password. */
const SETTING = /host|port|user|name|database|db$|region|bucket|url|type|env|crt|ca$/i;

/** `clue` is where "ecret" stands. */
export function matchKubernetesSecret(passage: Passage, clue: number): Candidate[] | undefined {
  const { text } = passage;
  const kindEnd = clue + "ecret".length;
  if (!text.endsWith(KIND, kindEnd) || /\S/.test(text[kindEnd] ?? "")) return undefined;

  const head = afterLast("\n---", afterLast(KIND, before(text, clue, LONGEST_MANIFEST)));
  const [tail = ""] = text.slice(clue, clue + LONGEST_MANIFEST).split(/\n---|kind: Secret/, 1);
  const manifest = head + tail;
  // Another kind of object that only refers to a Secret.
  if (/^kind: (?!Secret\b|List)/m.test(manifest)) return undefined;
  return [...manifest.matchAll(DATA_BLOCK)].flatMap((block) =>
    judgeEntries(passage, clue - head.length + block.index, block),
  );
}

function afterLast(mark: string, text: string): string {
  return text.slice(text.lastIndexOf(mark) + 1);
}

function judgeEntries(passage: Passage, offset: number, { 0: block, 2: field }: RegExpExecArray): Candidate[] {
  return [...block.matchAll(ENTRY)].flatMap(({ 1: name = "", 2: written = "", indices }) => {
    const kind = kindOfName(name);
    if (kind === "attribute" || (kind === "other" && SETTING.test(name))) return [];
    const value = field === "data" ? (base64Text(written)?.trim() ?? written) : written;
    const start = offset + (indices?.[2]?.[0] ?? 0);
    return judgePassword(passage, { start, end: start + written.length }, KUBERNETES_VALUE, value) ?? [];
  });
}
