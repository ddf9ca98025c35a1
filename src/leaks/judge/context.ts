// What the text around a field says about it. It is read only for the few fields that would otherwise block.
import { once } from "../once.ts";
import { before, lineBefore, matchesAt, type Passage, surroundings } from "../passage.ts";
import { holdsChecksums, holdsSettings } from "../place.ts";
import type { Field } from "../structure/field.ts";
import { enclosingNames } from "../structure/outline.ts";
import { Strength } from "../values/strength.ts";
import { isSecretKind, kindOfName, type NameKind } from "./names.ts";

/** A name that says nothing by itself, but holds a key where the text that leads up to it matches. */
const KEYS_IN_CONTEXT: readonly { name: RegExp; after: RegExp }[] = [
  // Any cookie but those that only count visits or guard a form.
  {
    name: /^(?!_+(?:g|f|h|utm|cf)|.*(?:srf|consent|visitor|device|track))/i,
    after:
      /cookie(?:\W[^\n]*[;:"' ][\w.-]+=|s?["']?(?: ?[=:] ?[{[]|\.set\(|\(?\{)[^)}\]]*)$|"domain":[^}]*"value": ?"$/i,
  },
  // A parameter of an API's address.
  { name: /^(?:app_?id|api|k|access|licen[sc]e)$/i, after: /:\/\/\S+[?&]\w+=$/ },
];
/** An API that takes its key as the user is given an empty password. */
const EMPTY_PASSWORD = /pass(?:word)?["']?\s*(?:=>|[:=])\s*(?:["'](?:x?|api_token)["']|x\b)/i;

export function kindInContext(passage: Passage, field: Field): NameKind {
  const { name, value, start } = field;
  const kind = kindOfName(name);
  if (isSecretKind(kind) || value.length < 20) return kind;
  if (/^(?:user(?:name)?|login)$/i.test(name) && EMPTY_PASSWORD.test(surroundings(passage, field))) return "key";
  const head = before(passage.text, start);
  if (head.endsWith("Bearer ")) return "token";
  if (kind === "attribute" && !/session|remember|^sid$|^app_?id$/i.test(name)) return kind;
  return KEYS_IN_CONTEXT.some((key) => key.name.test(name) && key.after.test(head)) ? "key" : kind;
}

interface Context extends Field {
  passage: Passage;
  strength: Strength;
  /** The names of the blocks that the field is in, the innermost first. */
  parents: string[];
}

/** Services whose key is made to be shipped in a page or an app. */
const clientSide = once(
  () =>
    new RegExp(
      String.raw`adyencheckout amplitude analytics.{0,24}(?:write|key|token) branch_?key bugsnag cf-beacon contentapi
      datadogrum docsearch facebook_?client_?token fullstory growthbook \bheap\b honeybadger\.conf hotjar indexnow
      instrumentation_?key logrocket maptiler mixpanel nreum paddle\.(?:init|setup) post_client posthog raygun rg4js
      rollbar(?:config|\.init) search_?only segment.{0,12}write snipcart splitfactory storefront swiftype tinymce
      tokenization_?key trackjs userback web3forms`.replace(/\s+/g, "|"),
      "i",
    ),
);
const SERVER_SIDE = /secret|private|admin|server|personal|master|management|pass|auth_?token|service/i;

/** Names such as existingSecret and tlsSecret give the name of a stored secret. These give its value. */
const SIGNING_SECRET =
  /(?:jwt|client|app|api|session|cookie|hook|sign|signing|shared|auth|token|consumer|hmac)[_.-]?secret/i;
const SLUG =
  /^[a-z][a-z\d]{0,15}(?:[_./:@-]+[a-z\d]{1,12})+(?:-[A-Za-z\d]{6})?$|^[A-Z]\w{1,11}(?:[/-][A-Z][a-z]{0,11}\d{0,4}){2,}$/;
const SLUG_WORD =
  /[/:]|(?:^|[_.-])(?:tls|certs?|creds?|credentials|secrets?|db|pw|prod|staging|auth|registry|token|webhook|v\d)(?![a-z])/i;

const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** Each is a reason why what looks like a secret is none. */
const EXPLANATIONS: Readonly<Record<string, (context: Context) => boolean>> = {
  checksum: ({ passage, pattern, parents }) =>
    pattern === undefined &&
    (holdsChecksums(passage.place) ||
      /checksum|hashes|integrity|digests|^sha\d+$|^md5$|(?:sums|revisions|etags|dependencies|chunks|assets|migrations)$/i.test(
        parents[0] ?? "",
      )),

  checksumOfFile: ({ passage, value, start }) =>
    /^[\da-f]{8,64}$/.test(value) && /[^/]\/[\w.-]+["']?: ?["']?$/.test(lineBefore(passage.text, start)),

  /** Its neighbours are hashes of the same length, under names that say nothing. */
  checksumAmongOthers: (context) =>
    /^[\da-f]{8,64}$/.test(context.value) &&
    [...surroundings(context.passage, context).matchAll(/(?<![\w.-])([\w.-]+)["']?: ?["']?([\da-f]{8,64})\b/g)].filter(
      ([, name = "", hash = ""]) => hash.length === context.value.length && kindOfName(name) === "other",
    ).length >= 3,

  ciphertext: ({ passage, start, parents }) =>
    parents.slice(0, 2).some((parent) => /encrypted|sealed|ciphertext/i.test(parent)) ||
    /(?:encrypted|protected)="true"[^<]*$|!encrypted\S*[\s-]*$| enc $/i.test(before(passage.text, start, 80)),

  /** Under these names a UUID picks out a request, a session, a stored login or a download, and hex a public key. */
  id: ({ passage, name, value, start }) =>
    UUID.test(value)
      ? /credentials$|session$|client_?token/i.test(name) ||
        (kindOfName(name) === "key" && /[a-z]Key": ?"$/.test(before(passage.text, start, 8))) ||
        passage.text.endsWith("alt=media&token=", start)
      : /signingkey$/.test(name) && /^(?:\w{16}|\w{40})$/.test(value) && /^[\dA-F]+$/i.test(value),

  /** A saved page holds the token that guarded its form. */
  formToken: ({ passage, name, start }) =>
    /^_+token$/.test(name) && /<input\b[^<>]*$/.test(before(passage.text, start)),

  label: ({ name, parents, strength }) =>
    strength < Strength.mixed &&
    [name, ...parents].some((parent) =>
      /labels|messages|errors|translations|placeholders|selectors|locators|classes|styles|rules/i.test(parent),
    ),

  /** Among random bytes, a few in a row are printable by chance. */
  noise: ({ passage, name, value }) => passage.isBinary && (value.length < 8 || /[^ -~]/.test(name + value)),

  /** A word in capitals, or one that speaks of secrets, shows where the password goes. */
  nameOfPassword: ({ tie, strength, value }) =>
    tie === "login" &&
    strength === Strength.word &&
    (!/[a-z\d]/.test(value) || /pass|pwd|secret|token|auth|(?:\b|api|_)key/i.test(value)),

  nameOfStoredSecret: ({ name, value, parents }) => {
    if (/(?:remote|secret|key)Ref$|^extract$/i.test(parents[0] ?? "")) return true;
    if (!SLUG.test(value) || UUID.test(value)) return false;
    if (!/secret|credentials$/i.test(name) || SIGNING_SECRET.test(name))
      return /[/:]/.test(value) && !/\d[a-z]+\d/.test(value);
    return /[a-z][_.-]?secrets?(?:_?id)?$|credentials$/i.test(name) || SLUG_WORD.test(value) || !/\d/.test(value);
  },

  /** As in the settings of a throwaway container, where the user and the database have the same name. */
  nameOfUser: (context) =>
    context.tie !== "stored" &&
    !context.passage.place.holdsCredentials &&
    /^[a-z]+$/.test(context.value) &&
    surroundings(context.passage, context).toLowerCase().includes(context.value),

  /** A database named "test" on a machine that is not real. */
  throwawayDatabase: ({ passage, end, hasRealHost }) =>
    hasRealHost === false && matchesAt(/@[\w.:-]{1,140}\/test\b/y, passage.text, end),

  publicKey: ({ passage, name, start, parents }) => {
    if (SERVER_SIDE.test(name)) return false;
    const { text, place } = passage;
    const line = lineBefore(text, start).slice(-120);
    return (
      clientSide().test([place.path, ...parents, line, name].join(" ")) ||
      /<script\b[^<>]*$|<\w[^<>]* data-[\w-]+=["']$/.test(before(text, start))
    );
  },

  /** In a record's field as vague as "key", a hash, a UUID or a short id is most often what it seems. */
  keyOfRecord: ({ passage, name, value, start, parents, pattern }) => {
    if (/^primary_?key$/i.test(name)) return value.length < 40;
    if (!/^\W*keys?$/i.test(name) || pattern !== undefined) return false;
    if (parents[0] !== undefined && kindOfName(`${parents[0]}.key`) === "attribute") return true;
    if (value.length >= 24 && !/^(?:[a-z]+-)*[\dA-Fa-f-]+$/.test(value)) return false;
    if (name === "key" && /^[\da-f]{32,}$/i.test(value) && holdsSettings(passage.place)) return false;
    const isStatement = /(?: = *(?:[\w.]+\()?["'`]?|=)$/.test(before(passage.text, start, 24));
    const around = surroundings(passage, { start, end: start });
    const isBesideApi =
      value.length >= 32 &&
      parents.length > 0 &&
      /\b(?:endpoint|domain|username|algorithm)\b|\/api[./\s"']/.test(around);
    return !isStatement && !isBesideApi && !parents.slice(0, 2).some((parent) => SPEAKS_OF_SECRETS.test(parent));
  },
};

const SPEAKS_OF_SECRETS =
  /api(?![a-z])|api_?key|sign|secret|secur|auth|crypt|cipher|aes|jwt|hmac|cred|licen[sc]e|access|webhook|mail|(?:services|params)$/i;

export function isExplainedAway(passage: Passage, field: Field, strength: Strength): boolean {
  const context = { ...field, passage, strength, parents: enclosingNames(passage.text, field.start) };
  return Object.values(EXPLANATIONS).some((explains) => explains(context));
}
