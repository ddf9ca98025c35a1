// What else people write where a secret could stand.
import { oddness } from "./randomness.ts";

type Rules = Readonly<Record<string, readonly RegExp[]>>;

/** Other kinds of value, however random they look. */
const OTHER_VALUES: Rules = {
  prose: [/\s/, /^[^ -~]|(?:[^ -~].{0,3}){3}/, /&\w{2,8};|\\u[\dA-Fa-f]{4}/],
  constant: [/^(?:true|false|null|none|nil|undefined|string|required|optional)$/i],
  substitution: [/\$\{|\{\{/],
  url: [/^[a-z][\w+.-]*:\/\//],
  email: [/^[\w.+-]+@[a-z\d-]+(?:\.[a-z]{2,})+$/],
  path: [
    /^(?:~|\.{0,2})\/[a-z._][a-z\d._-]*(?:\/|$)|^[A-Z]:[\\/]/,
    /\.(?:pem|key|crt|pub|p12|jks|json|ya?ml|txt|[jt]s|py|php|go|html?|xml|png|svg|gpg|enc)$/,
  ],
  pointerToStore: [/^(?:arn|urn|file|env|classpath|vault|secret|ref\+\w+):|^projects\//],
  versionOrDate: [/^[~^<>=v]*\d+(?:[.:_/-]\d+)+[\w.+-]{0,12}$/, /^v\d+\.\d+\.\d/],
  quantity: [/^-?\d{1,5}[a-z]{0,3}$|^\d+\/[smhd]\b/, /^0x[\dA-Fa-f]{1,16}$|^#[\dA-Fa-f]{3,8}$/],
  bytes: [/(?:\\x[\dA-Fa-f]{2}|\\\d{3}).*\\/],
  hash: [
    /^\$(?:\d[a-z]?|apr1|argon2\w*|pbkdf2[\w-]*|scrypt|[PHSy])\$/,
    /^(?:sha\d+|md5|h1|pbkdf2\w*|bcrypt\w*|scrypt|argon2|SCRAM-SHA-\d+)[-:$=]|^\{[\w-]+\}/,
  ],
  // SOPS, Jasypt, Ansible, dotenvx, OpenSSL, KMS and Sealed Secrets.
  ciphertext: [/^(?:ENC[[(]|\$ANSIBLE_VAULT|encrypted:|U2FsdGVkX1|AQICAH|Ag[A-D][\w+/]{300})/],
  // Private keys, which begin alike, have finders of their own.
  keyMaterial: [/^(?:AAAA[BCE][23][NV]|MI[IG]|MFkw|LS0tLS1|-----)/],
};

/** A generated password with signs in it resembles one of these by chance, so they do not rule out noise. */
const CODE: Rules = {
  // $(x) #{x} {x} <x> <%= x %> %(x)s ((x))
  template: [/\$\([\w ]|[#%]\{\w|\{[\w.[\]'":!-]*\}|<[\w/.:|-]+>|<[%?]|%\(\w+\)|\(\([\w./-]+\)\)/],
  // $x $1 a/$X $X/a, then :x @x *x, then %X% @x@ __X__ [x]
  variable: [
    /^\$(?:[A-Za-z_][\w:>-]*(?:[.[].*)?|\d)$|[/:_=-]\$[A-Z_]{3}|^\$[A-Za-z_]+(?:\/|:\$)/,
    /^[@:#!*&?][A-Za-z_][A-Za-z_.-]*\d?$/,
    /^(?:([%@#]|__|\$\$)[\w.:()-]+\1|\[[\w.-]+\])$/,
  ],
  formatString: [/^(?:%[-+#\d.]*[a-z]\W*)+$|%[sdvq](?![A-Za-z\d])/],
  member: [/^[A-Za-z_$][\w$]*(?:(?:\??\.|->|::?)[A-Za-z_$][\w$]*)+$/],
  callOrIndex: [/^[A-Za-z_$][\w$?.:>-]*[([][\w$.,'"-]*[;,)\]]*$/, /=>|\)[.;,]|\(['"]|['"]\)/],
  // What lies between two strings, when the quote that closes one is taken to open another.
  concatenation: [/^[+.].*[(+,.[{=:]$|^[,;)\]}]/],
  redirection: [/^\d?[<>]/],
  regularExpression: [/\[\^|\[[aA0]-[zZf9]|\\[dswb][+*{]|\.[*+][?$)]|\(\?[:=!i]|^\^.*\$$/],
};

export function isNoSecret(value: string): boolean {
  // The beginning is enough, which keeps the rules quick on a long value.
  const text = value.slice(0, 400);
  const fits = (rules: Rules): boolean => Object.values(rules).some((kind) => kind.some((rule) => rule.test(text)));
  return !/[A-Za-z\d]/.test(text) || fits(OTHER_VALUES) || (fits(CODE) && !isNoise(text));
}

function isNoise(value: string): boolean {
  return value.length >= 12 && oddness(value) >= 0.5 && value.replace(/\W/g, "").length >= 0.7 * value.length;
}
