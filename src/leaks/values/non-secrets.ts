// What else people write where a secret could stand. A new kind of harmless value is one more entry here.
import { once } from "../once.ts";
import { isNoise, oddness } from "./randomness.ts";

type Kinds = Readonly<Record<string, readonly RegExp[]>>;

/** The output of a password hashing function: crypt(3), Django's, LDAP's, PostgreSQL's and MySQL's. */
export const PASSWORD_HASH =
  /^(?:\$(?:\d[a-z]?|apr1|argon2\w*|pbkdf2[\w-]*|scrypt|g?[PHSy])\$|(?:pbkdf2\w*|bcrypt\w*|scrypt|argon2|SCRAM-SHA-\d+)[-:$=]|\{[A-Z\d-]+\}|\*[\dA-F]{40}$)/;

/** Values that have a format of their own, however random they look. */
const formats = (): Kinds => ({
  hash: [PASSWORD_HASH, /^(?:sha\d+|md5|h1)[-:$=]|^(?:[\dA-Fa-f]{2}:){5}/],
  // By a label: Spring, SOPS, Jasypt, Ansible, dotenvx, Vault, EJSON, Mule, Maven, Jenkins and TeamCity.
  labelledCiphertext: [
    /^(?:\{(?:[a-z\d-]+|[A-Z][a-z]+|[A-Z\d_-]+)\}|ENC[[(]|\$ANSIBLE_VAULT|EJ\[\d|!\[[\w+/=]+\]$|\{[\w+/]{20,}=*\}$|zxx[\da-f]{32}|credentialsJSON:)/,
    /^[$!]?(?:[Ee]nc|ENC|(?:[Ee]n)?crypt(?:ed)?|(?:EN)?CRYPT(?:ED)?|cipher|secure|sealed|(?:aws|gcp)?kms[\w+]{0,8}|KMS|(?:aes|AES)[\w-]{0,8}|gcm|RSA|OBF|gpg|age|dpapi)\d?[:$(/~]|^MASK-/,
    // A password may begin like a version too, but is shorter.
    /^v\d\d?[:$(/~].{32}/,
  ],
  // By its first bytes: OpenSSL, AWS KMS, Google KMS, OpenPGP, age, Fernet, DPAPI, Laravel, Sealed Secrets and Bitwarden.
  ciphertext: [
    /^(?:U2FsdGVkX1|AQ[IE]CAH|Ci[QU]A[\w+/]{50}|(?:wcF|wcB|hQ[EGI])MA|YWdlLWVuY3J5|gAAAAA|AQAAANCMnd8|01000000d08c9ddf|eyJpdiI6)/,
    /^Ag[A-D][\w+/]{300}|^\d\.[\w+/]{22}==\|/,
  ],
  // Keys that say that they are for an app or a page.
  publicKey: [/^(?:pub(?:lic)?|client|appl|goog|amzn|wg)[_-][\w-]{16}|^[xyz]pub\w{100}/],
  // Private keys, which begin alike, have finders of their own.
  keyMaterial: [/^(?:AAAA[BCE][23][NV]|MI[IG]|MFkw|LS0tLS1|-----|B[\w-]{86}$)/],
  // In hex, as DER encodes those under 1.2.840, 2.16.840 and 1.3.6.1.
  objectId: [/^(?:06[01]\w)?(?:2[Aa]8648|608648|2[Bb]0601)[\dA-Fa-f]{4,24}$/],
  address: [/^[a-z][\w+.-]*:\/\//, /^[\w.+-]+@[a-z\d-]+(?:\.[a-z]{2,})+$/, /^0x[\dA-Fa-f]{40}$/],
  path: [
    /^(?:~|\.{0,2})\/[a-z._][a-z\d._-]*(?:\/|$)|^[A-Z]:[\\/]/,
    /\.(?:pem|key|crt|pub|p12|pfx|jks|json|ya?ml|txt|[cm]?[jt]s|py|php|go|html?|xml|png|jpe?g|svg|pdf|csv|css|zip|t?gz|jar|gpg|enc|template)(?:$|\?\w+=)/,
  ],
  pointerToStore: [
    /^(?:arn|urn|file|env|classpath|vault|secrets?|ssm|keyring|keychain|keyvault|secretref|secretsmanager|ref\+\w+):|^rds!/,
    /^projects\/|^@Microsoft\.|^[a-z]+\d?(?:\.[a-z\d-]+){4}|^[\w=,:-]+:latest$|^\w+=[\w=,:-]+:\d+$/,
  ],
  versionOrDate: [
    /^[~^<>=v]*\d+(?:[.:_/-]\d+)+[\w.+-]{0,12}$|^[~^<>=v]*\d+\.(?:\d+\.\d|(?:\d+\.)?[x*](?!\w))|^P[\dTYMWDHS]{2,9}$/,
    /^(?:npm|jsr|workspace|github|link|patch|catalog|git\+\w+):|^[\w@/.:-]+[@:#]v?\d+\.\d+\.\d|^dev-[\w./-]+#/,
    /^[a-z]+-v?\d+\.\d|^(?:YYYY|yyyy)\W?MM/,
  ],
  quantity: [/^-?\d{1,5}[a-z]{0,3}$|^\d+\/[smhd]\b/, /^0x[\dA-Fa-f]{1,16}$|^#[\dA-Fa-f]{3,8}$/],
  bytes: [/(?:\\x[\dA-Fa-f]{2}|\\\d{3}).*\\|[^\t\n\r -\xff]/],
  otherScript: [/^[^ -~]|(?:[^ -~].{0,3}){3}|\\u[\dA-Fa-f]{4}/],
  // ${x} {{x}} ${!x} $(x.y), then %[2]s %1$s %~3, then @x@ !x! %X% __X__ #{x}# and [X]
  placeholder: [
    /\$\{[!#]?[A-Za-z_][\w.]*[}:]|^\$\{|^\{[{%]|^\{\$[\w.]+\}:?$|^\$\.[A-Za-z]\w*[.[]|^\$\(\$[A-Za-z_][\w.:-]*\)?$|^\$\([A-Za-z_][\w.:-]*\)$/,
    /^%(?:\[\d\][a-z]|\d\$[a-z]|~\w*\d|\d$|\w+:[~\w].*%$)/,
    /^(?:([%@#!$~]{1,2}|__)(?:[A-Za-z][a-z]*\d?|[A-Z]+\d?)(?:[_.:-]?(?:[A-Za-z][a-z]+|[A-Z]{2,})\d?){0,8}\1|\[\[?[\w.-]+\]\]?)$/,
  ],
  // The ids that frameworks give to fields look random, but the syntax around them is plain.
  selector: [
    /^(?:(?:input|form|div|span|button|label|td)[#.[:>]|[#.][a-z]+\d*(?:[_-]+\w+)+$|\(?\.?\/\/[\w*]+[[/]|(?:css|xpath|id|name)=|ctl\d\d[$_])|\[[@\w-]+[*^$]?=["'\w]/,
  ],
  shortcut: [/^(?:[Cc]trl|[Aa]lt|[Ss]hift|[Cc]md|[Mm]eta|[Mm]od)\+/],
  drawing: [/^[Mm]\d[\d.]*[, ]\d/],
  utilityClass: [/^(?:[a-z]+:)*-?[a-z]{1,8}(?:-[a-z]+)*-(?:\d+[/.]\d+|\[[^\]]+\]|\d[a-z]{2})$/],
  generatedClassName: [
    /^[A-Za-z-]+(?:_+[A-Za-z-]+)*(?:_{2,3}|[a-z]--)[\w-]{5,8}$|^_[A-Za-z-]+_[a-z\d]{5}_\d+$|^(?:css|sc|jsx)-\w{5,10}$/,
  ],
});

/** What people write. A generated password with signs in it resembles one of these by chance. */
const code = (): Kinds => ({
  // $(x) #{x} {x} <x> <%= x %> %(x)s ((x)) \(x) &amp;
  template: [
    /\$\{|\{\{|[$@\\]\([\w $]|[#%@]\{\w|\{[\w.[\]()'":!?-]*\}|<[\w/.:|#-]+>|<[%?]|%\(\w+\)|\(\([\w./-]+\)\)|&#?\w{2,8};/,
  ],
  // $x $1 a/$X $X/a, then :x @x.y &&x, then %x(y)% *|X|*
  variable: [
    /^\$\$?(?:[A-Za-z_][\w:>-]*(?:[.[].*)?|\d)$|[/:_=-]\$[A-Z_]{3}|^\\\w\$\w+$|^\$[A-Za-z_]+(?:\/|:\$)|^(?:\$[A-Z][A-Z\d_]+){2}/,
    /^\*[a-z][a-z\d_-]*$|^[@:#!*&?]&?[A-Za-z_]+\d?(?:[_.-][A-Za-z_]+\d?)*$|^&[a-z]\w*\.$/,
    /^([%@#!]|__|\$\$)[\w.:()-]+\1$|^\*\|\w+\|\*$/,
  ],
  formatString: [/^(?:%[-+#\d.]*[a-z]\W*)+$|%[sdvq](?![A-Za-z\d])/],
  member: [/^[.=]?[A-Za-z_$][\w$]*(?:(?:(?:\[\d+\]|\?)?\.|->|::?|\\{1,2})[A-Za-z_$][\w$]*)+$/],
  callOrIndex: [/^\[?[A-Za-z_$][\w$?.:>-]*[([][\w$.,'"-]*[;,)\]]*$/, /=>|\)[.;,]|\(['"]|['"]\)/],
  // What lies between two strings, when the quote that closes one is taken to open another.
  concatenation: [/^[A-Za-z_]+[=:]$|^[+.].*[(+,.[{=:?]$|^[,;)\]}]/],
  route: [/^[a-z]{3,}\/[a-z-]{3,}[/#?]/],
  delimitedRecord: [/^(?:[\w[\]]+[#|;]){3}\w+$/],
  redirection: [/^\d?[<>]/],
  regularExpression: [/\[\^|\[[aA0]-[zZf9]|\\[dswbDSWp][+*{]|\.[*+][?$)]|\(\?[:=!i]|^\^.*\$$|\{\d+,\d*\}/],
  // A list of words and their arguments, such as present|min:8 or gte=8,lte=64, and then one well-known rule.
  validationRule: [
    /^[A-Za-z][a-z_]{2,}(?:[:=[][^|]*)?\|[A-Za-z][a-z_]{2}|^[a-z]{3,}=[^,]*,[a-z]{3,}=|^[a-z][A-Za-z_]{2,}(?::\d{1,3})+$/,
    /(?:^|[|,;])(?:required|nullable|omitempty|optional|string|not_?empty)(?:[|,;:<>]|$)|<=?string/,
    /(?:^|[|,;:])(?:min|max|len|length|size|between|gte?|lte?|same|\w{2,3}field|regex|matches|digits|(?:min|max)_?[Ll]en(?:gth)?)[:=([][\w/^]/,
  ],
});

/** The values of a setting, and the names of algorithms. */
const OPTION =
  /^(?:true|false|null|none|nil|undefined|string|required|optional|prompt|ask|keyring|keychain|unset|unknown|empty|random|auto|generate|disabled|hidden|oauth2?|(?:pbkdf2|argon2|bcrypt|scrypt|yescrypt|scram-|sha-?\d|md5\b|hmac|aes-?\d|oauth2|[hre]s\d{3}\b)[\w/.+-]{0,20})$/i;

/** One expression tests a value several times as fast as its parts do in turn. Only one part may hold a group. */
const anyOf = (kinds: () => Kinds): (() => RegExp) =>
  once(
    () =>
      new RegExp(
        Object.values(kinds())
          .flat()
          .map(({ source }) => source)
          .join("|"),
      ),
  );
const anyFormat = anyOf(formats);
const anyCode = anyOf(code);

export function isNoSecret(value: string): boolean {
  // The beginning is enough, which keeps the rules quick on a long value.
  const text = value.slice(0, 400);
  if (!/[A-Za-z\d]/.test(text) || (/\s/.test(text) && !isSalt(text))) return true;
  return OPTION.test(text) || anyFormat().test(text) || (anyCode().test(text) && !isNoise(text));
}

/** Some generators draw from every printable character, the space too. Prose has few different signs. */
function isSalt(text: string): boolean {
  if (/[\t\n\r]/.test(text) || oddness(text) < 0.5) return false;
  if (text.length >= 32) return new Set(text.match(/[^\w ]/g)).size >= 8;
  return /^\S+ \S+$/.test(text) && /[!#$%^&*@]/.test(text) && isNoise(text);
}
