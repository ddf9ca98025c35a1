// The values of a Kubernetes Secret, whatever they are called, in YAML or JSON.
import { isSecretKind, kindOfName } from "../judge/names.ts";
import { before, matchAt, matchesAt, type Passage, type Span } from "../passage.ts";
import { base64Text } from "../values/decode.ts";
import { type Field, fieldAt, NO_FIELDS } from "./field.ts";
import { enclosingNames } from "./outline.ts";

export const KUBERNETES_VALUE = "Kubernetes Secret value";

/** At "ecret". */
const IS_KIND = /(?<=kind"?: ?["']?S)ecret(?![^\s"'])/y;
const NEXT_MANIFEST = /\n---|kind"?: ?["']?Secret/g;
const LONGEST_MANIFEST = 8192;
/** Back to where the manifest before this one ends, or says its kind. */
const HEAD = /(?<=(?:^|\n(?=---)|kind"?: ?["']?Secret)(.{1,8192}?))/sy;
/** The groups are the indentation, and the field in YAML or in JSON. */
const DATA_BLOCK = /^( {0,8})(data|stringData):[ \r]*\n(?:\1 .*\r?\n?|\r?\n)+|\b(data|stringData)"?: ?\{[^{}]*\}/gm;
const ENTRY = /(?:^ +|[{,] ?)"?([\w.-]+)"?: *(?:[|>]-?\s+)?["']?([^\s"']{6,}?)["']?(?=[ \r]*$|,\s|,"| ?\}| +#)/dgm;
/** What else people keep beside the password. */
const SETTING =
  /host|port|user|name|database|db$|region|bucket|url|type|env|crt|ca$|project|server|namespace|cluster|^tz$|level|opts|from$|tenant|subscription/i;

/** `clue` is where "ecret" stands. */
export function readKubernetesSecret({ text }: Passage, clue: number): readonly Field[] {
  if (!matchesAt(IS_KIND, text, clue)) return NO_FIELDS;
  const tail = text.slice(clue, clue + LONGEST_MANIFEST).split(NEXT_MANIFEST, 1)[0] ?? "";
  const manifest = (matchAt(HEAD, text, clue)?.[1] ?? "") + tail;
  // Another kind of object that only refers to a Secret.
  if (!manifest.includes("ata") || /^(?:kind: | {0,4}"kind": )["']?(?!["']|Secret\b|List)/m.test(manifest))
    return NO_FIELDS;
  const offset = clue + tail.length - manifest.length;
  return [...manifest.matchAll(DATA_BLOCK)].flatMap((block) => entriesOf(offset + block.index, block));
}

/** Whether the value is one of those under `data:` in a manifest of a Secret. */
export function isInSecret(text: string, { start, end }: Span): boolean {
  if (enclosingNames(text, start)[0] !== "data") return false;
  return (
    (before(text, start, LONGEST_MANIFEST) + text.slice(end, end + LONGEST_MANIFEST)).search(
      /kind"?: ?["']?Secret\b/,
    ) !== -1
  );
}

function entriesOf(offset: number, { 0: block, 2: inYaml, 3: inJson }: RegExpExecArray): Field[] {
  return [...block.matchAll(ENTRY)].flatMap(({ 1: name = "", 2: written = "", indices }) => {
    const kind = kindOfName(name);
    if (kind === "attribute" || (kind === "other" && SETTING.test(name))) return [];
    const value = (inYaml ?? inJson) === "data" ? (base64Text(written)?.trim() ?? written) : written;
    const tie = isSecretKind(kind) ? "firm" : "local";
    return { ...fieldAt(offset + (indices?.[2]?.[0] ?? 0), written, "password", tie, KUBERNETES_VALUE), value };
  });
}
