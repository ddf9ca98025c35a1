// What a file's path says about the values in it.
import { wordSet } from "./once.ts";

export interface Place {
  path: string;
  /**
   * A `test` or a `manual` is full of made-up credentials. So are `notes`, such as a README or an `.env.example`,
   * but real ones get pasted into those too. Everything else is `live`.
   */
  purpose: "live" | "notes" | "manual" | "test";
  /** In a programming language, a bare word after `=` is code and not a value. */
  isSource: boolean;
  /** The file exists to hold logins, so even a weak password in it is real. */
  holdsCredentials: boolean;
}

const sourceExtensions = wordSet(`
  js jsx cjs mjs ts tsx cts mts vue svelte map css scss less py pyi pyx go java kt kts scala groovy gradle rb php inc
  cs vb fs rs swift dart c h cc hh cpp hpp cxx m mm pl pm lua ex exs erl hs clj r tf
`);

/** In the name of a folder or a file, alone or as one of its words. */
const testWords = wordSet(`
  test tests testing testdata testsuite testutil testutils testlib testcase testcases testcert testcerts unittest unittests
  conftest spec specs fixture fixtures mock mocks snap snapshots cassettes stories e2e cypress bench benchmarks
`);
/** Perl's t/, Go's httptest/, Java's LoginTest.java, and testkey.pem. */
const TEST_PATH =
  /(?:^|\/)(?:t|integration\/resources)\/|(?<!la|con|at|pro)test\/|[a-z](?:Tests?|Spec|IT)[./]|\btest\w{0,9}\.(?:pem|key)$/;
/** The settings of a test environment, or a scratch file: the keys in those are real. */
const NO_TEST =
  /(?:^|\/)(?:(?:\.env|application|appsettings|config|settings)[._-]test(?:\.(?:json|ya?ml|properties|toml|ini))?|test\.(?:txt|env|ya?ml|json|ini))$/;

const manualFolders = wordSet(`
  doc docs docs_src documentation man example examples _examples sample samples demo demos tutorial tutorials
  locale locales localization i18n l10n lang languages translations
`);
const NOTES = /\.(?:mdx?|markdown|rst|adoc|rdoc|pod|pot?|d\.ts)$|[._-](?:example|sample|template|dist)(?:\.\w+)?$/;

/** Where mail, FTP, database and network clients save a login. Without a leading dot or underscore. */
const credentialFiles = wordSet(`
  netrc authinfo pgpass pgpass.conf pg_service.conf my.cnf mylogin.cnf odbc.ini dbshell git-credentials pypirc s3cfg
  msmtprc esmtprc fetchmailrc muttrc neomuttrc mbsyncrc isyncrc offlineimaprc getmailrc mailrc ssmtp.conf sasl_passwd
  ftpconfig ftppass sftp.json sftp-config.json ftp-sync.json ftp-simple.json remote-sync.json deployment-config.json
  filezilla.xml sitemanager.xml recentservers.xml winscp.ini wcx_ftp.ini webservers.xml lftprc rclone.conf
  dbeaver-data-sources.xml data-sources.json credentials-config.json robomongo.json robo3t.json connections.ncx
  logins.json signons.txt cookies.txt smbcredentials smbcreds cifscreds credentials chap-secrets pap-secrets
  ipsec.secrets rsyncd.secrets davfs2.secrets userlist.txt tomcat-users.xml wpa_supplicant.conf
  shadow shadow- gshadow master.passwd htdigest
`);
/** passwd, .htpasswd, smbpasswd and their like, a saved connection, and an export of accounts. */
const CREDENTIAL_FILE =
  /(?:^|ht|smb|ftpd?|[._-])passwd$|^htpasswd\b|\.(?:ldif|nmconnection|netrc|pgpass)$|^(?:users?|db)[_-]?(?:dump|backup|export)\.(?:json|xml)$/;
const CHECKSUM_FILE =
  /[.-]lock(?:\.(?:json|ya?ml|hcl))?$|\.(?:lockfile|sum|resolved)$|shrinkwrap|(?:sha\d*|md5|check)sums|hash(?:es|map)\.json$/;
/** Formats made for translations, and files or folders that are named after a language. */
const LABEL_FILE =
  /\.(?:resx|resw|strings|xcstrings|arb|xli?ff?|ftl)$|\.lproj\/|\/values-[a-z]{2}\b|(?:messages|labels|strings|bundle)\w*\.(?:properties|json|xml)$|(?:^|[/_.])(?:ar|bg|cs|da|de|el|en|es|fi|fr|he|hu|it|ja|ko|nb|nl|pl|pt|ro|ru|sv|tr|uk|vi|zh)(?:[_-][a-z]{2,4})?\.(?:json|ya?ml|properties|[jt]s|php)$/;

const FIXTURE_PATH = /data|fixture|resource|support|example|sample|dummy|cert|ssl|tls|localhost|(?:^|\/)_?test[^/]*$/i;
const WORKING_KEY_PATH = /(?:^|\/)(?:keys|secrets|\.ssh)\/|deploy|prod|live|staging/i;

/** Tests and manuals ship throwaway private keys, but people keep working ones there too. See adr/0011. */
export function expectsThrowawayKeys({ purpose, isSource, path }: Place): boolean {
  if (purpose === "live") return false;
  return isSource || (purpose !== "notes" && (FIXTURE_PATH.test(path) || !WORKING_KEY_PATH.test(path)));
}

export const holdsChecksums = ({ path }: Place): boolean => CHECKSUM_FILE.test(baseName(path));
export const holdsSettings = ({ path }: Place): boolean => /\.(?:ya?ml|toml|ini|cfg|conf|properties)$/.test(path);
export const holdsLabels = ({ path }: Place): boolean => LABEL_FILE.test(path.toLowerCase());

export function extensionOf(path: string): string {
  return path.slice(Math.max(path.lastIndexOf("."), path.lastIndexOf("/")) + 1).toLowerCase();
}

/** Works each fact out when it is first asked for, since most files never raise the question. */
export function placeOf(path: string): Place {
  return new LazyPlace(path);
}

class LazyPlace implements Place {
  #purpose: Place["purpose"] | undefined;
  #isSource: boolean | undefined;
  #holdsCredentials: boolean | undefined;

  constructor(readonly path: string) {}

  get purpose(): Place["purpose"] {
    this.#purpose ??= purposeOf(this.path);
    return this.#purpose;
  }

  get isSource(): boolean {
    this.#isSource ??= sourceExtensions().has(extensionOf(this.path));
    return this.#isSource;
  }

  get holdsCredentials(): boolean {
    this.#holdsCredentials ??= !this.isSource && isCredentialFile(baseName(this.path).replace(/^[._]/, ""));
    return this.#holdsCredentials;
  }
}

function isCredentialFile(name: string): boolean {
  return credentialFiles().has(name) || CREDENTIAL_FILE.test(name);
}

function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1).toLowerCase();
}

function purposeOf(path: string): Place["purpose"] {
  const lowerCase = path.toLowerCase();
  const words = lowerCase.replace(NO_TEST, "").split(/[/._-]/);
  if (words.some((word) => testWords().has(word)) || TEST_PATH.test(path)) return "test";
  // What follows src/main is a Java package, and com/example/demo there is the product itself.
  const folders = lowerCase
    .replace(/src\/main\/.*/s, "")
    .split("/")
    .slice(0, -1);
  if (folders.some((folder) => manualFolders().has(folder))) return "manual";
  return NOTES.test(lowerCase) ? "notes" : "live";
}
