// Passwords and keys that a call takes by position.
import { once } from "../once.ts";
import { matchAt, matchesAt, NEARBY, type Passage } from "../passage.ts";
import { type Field, fieldAt, NO_FIELDS, NO_PASSWORD, type Tie } from "./field.ts";

export const CALL_ARGUMENT = "Password or key in a call";

interface Signature {
  /** Matches the end of the function's name. */
  callee: RegExp;
  /** The first position at which the secret can stand. */
  from: number;
  /** At this position, or after an e-mail address, a string that follows a user's name is surely the password. */
  afterUser?: number;
  /** `likely` unless given, and after a user's name. */
  tie?: Tie;
}

const knownSignatures = once((): readonly Signature[] => [
  // login(user, password), and auth=(user, password)
  {
    callee:
      /(?:log_?[io]n|sign_?in\w*|auth(?!or)\w*|credentials?\w*(?:::new|\.of)?|basic|pw_set|bind_s|ldap\w*\.?bind)$/i,
    from: 1,
    afterUser: 1,
  },
  // connect(address, user, password)
  {
    callee: /(?:connect(?:ion)?|pdo|mysqli|sequelize|dialer|(?:smtp|ftp|imap)\w*(?:\.\w+)?|sql\.newInstance)$/i,
    from: 1,
    afterUser: 2,
  },
  // begin(network, password), and load(file, password)
  { callee: /(?:(?:wifi|wlan|blynk)\w*\.(?:begin|softAP|addAP)|\.bind|certificate2|store\.load|pkcs12\w*)$/i, from: 1 },
  // sign(claims, key)
  { callee: /(?:jwt(?:\.|::)(?:sign|verify|encode|decode)|hmac\w*|(?:en|de)crypt\w*|cipheriv)$/i, from: 1 },
  // SecretKey(key)
  {
    callee:
      /(?:hmac\w*|hmac\.new|(?:secret|security|signing|symmetric)_?key\w*|from_secret|signedstring|signwith|cookie(?:store|parser)|fernet|aes\.new\w*)$/i,
    from: 0,
  },
  // Client(key)
  { callee: /(?:[a-z](?:Client|Api|API|Serializer|Signer)|Bot)$/, from: 0, tie: "loose" },
]);
/** Words that most of those hold. Others are found from their argument, if that is long and random. */
export const CALL_CLUES =
  "nnect login auth creden pdo( mysqli quelize smtp ftp imap bind( api( client( wifi hmac jwt. pw_set".split(" ");

/** After an address and a user's name, any call is given a password. */
const ADDRESS = /^(?:\w+:\/\/|\w+:\w+[:=]|(?!(?:\d+\.){4})(?:[\w-]+\.){2,}\w+(?::\d+)?$)/;
const USER = /^[\w.@\\-]{1,80}$/;

const OPENS_CALL = /\w{0,30}(?:(?:\.|::)\w{1,12})?(?:\(| ?[=:] ?[([])(?=[^\n)]{0,200}["']|\r?\n)/y;
const CALLEE = /(?<=([\w.:]{1,60})(?: ?[=:] ?)?)/y;
/** A string, perhaps inside a call that makes bytes of it. */
const STRING =
  /\s{0,80}(?:(?:new )?[\w.:[\]]{0,30}(?:[Bb]ytes?|from|of|[Ss]tring)\()?[b@]?(?:"([^"\n]{0,200})"|'([^'\n]{0,200})')/y;
/** The rest of an argument, with one level of brackets. */
const REST =
  /(?:[^,()[\]{}"']|"[^"\n]{0,200}"|'[^'\n]{0,200}'|\([^()]{0,200}\)|\[[^[\]]{0,200}\]|\{[^{}]{0,200}\}){0,200},/y;
const IS_CONVERTED = /(?<=(?:[Bb]ytes?|from)\(b?["'])/y;
const MOST_ARGUMENTS = 6;

/** `at` is inside the function's name. */
export function readCall({ text }: Passage, at: number): readonly Field[] {
  return matchesAt(OPENS_CALL, text, at) ? fieldsOfCall(text, OPENS_CALL.lastIndex - 1) : NO_FIELDS;
}

const ADDRESS_THEN_USER = /(?<=\(["']\w{1,20}):\/\/[^\s"']{1,200}["'], ?["'][\w.@\\-]{1,80}["'],/y;

/** A call of any name that is given an address and a user. `at` is where "://" stands. */
export function readCallToAddress(passage: Passage, at: number): readonly Field[] {
  return matchesAt(ADDRESS_THEN_USER, passage.text, at) ? readCallAround(passage, at) : NO_FIELDS;
}

/** The call of which the string that begins at `start` is an argument. */
export function readCallAround({ text }: Passage, start: number): readonly Field[] {
  let depth = matchesAt(IS_CONVERTED, text, start) ? 1 : 0;
  for (let at = start - 1; at >= Math.max(0, start - NEARBY); at--) {
    if (text[at] === ")") depth++;
    else if (text[at] === "(" && depth-- === 0) return fieldsOfCall(text, at);
  }
  return NO_FIELDS;
}

function fieldsOfCall(text: string, open: number): readonly Field[] {
  const strings = stringArguments(text, open + 1);
  if (!strings.some((string) => string !== undefined && string.value.length >= 4)) return NO_FIELDS;
  const callee = matchAt(CALLEE, text, open)?.[1]?.replace(/:$/, "") ?? "";
  const signatures = knownSignatures().filter((signature) => signature.callee.test(callee));
  return strings.flatMap((string, position) => {
    const tie = string && tieAt(signatures, strings, position);
    return string && tie ? fieldAt(string.start, string.value, "password", tie, CALL_ARGUMENT) : [];
  });
}

type Argument = { start: number; value: string } | undefined;

function tieAt(signatures: readonly Signature[], strings: readonly Argument[], position: number): Tie | undefined {
  const [previous, next] = [strings[position - 1]?.value, strings[position + 1]?.value];
  const followsUser = previous !== undefined && USER.test(previous) && !ADDRESS.test(previous);
  if (
    followsUser &&
    signatures.some(({ afterUser = -1 }) => position === afterUser || (previous.includes("@") && afterUser > 0))
  )
    return "firm";
  const signature = signatures.find(({ from }) => position >= from);
  if (signature !== undefined) return followsUser ? "likely" : (signature.tie ?? "likely");
  // A key that is sent as the user.
  if (signatures.some(({ afterUser }) => afterUser === 1) && NO_PASSWORD.test(next ?? "-")) return "loose";
  const address = strings.slice(0, position).find((string) => string && ADDRESS.test(string.value));
  if (followsUser && (address !== undefined || previous.includes("@"))) return "likely";
  // A host, and then numbers such as a port.
  return address?.value.includes("/") === false && previous === undefined ? "loose" : undefined;
}

/** The first arguments from `from` on, with a gap for each that is no string. */
function stringArguments(text: string, from: number): Argument[] {
  const strings: Argument[] = [];
  for (let at = from; strings.length < MOST_ARGUMENTS; at = REST.lastIndex) {
    const match = matchAt(STRING, text, at);
    const value = match?.[1] ?? match?.[2];
    strings.push(value === undefined ? undefined : { start: STRING.lastIndex - 1 - value.length, value });
    if (!matchesAt(REST, text, at)) break;
  }
  return strings;
}
