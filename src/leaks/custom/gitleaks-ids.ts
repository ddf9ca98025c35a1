// Which of our built-in patterns stand for one of gitleaks' built-in rules. Its ids begin with the vendor's name.
import { listPatterns } from "../patterns.ts";

/** Where an id names no vendor, spells it otherwise than we do, or is narrower than its words. */
const OTHER_NAMES: readonly [id: RegExp, patterns: RegExp][] = [
  [/^generic-api-key$/, /^Generic /],
  [/^private-key$/, /^(?:PEM|OpenPGP|PuTTY) private key$|^Google service account key$/],
  [/^jwt(?:-|$)/, /^JSON Web Token$/],
  [/^pkcs12-/, /^PKCS 12 /],
  [/^aws-access-token$/, /^AWS .* id$/],
  [/^azure-ad-/, /^Microsoft Entra /],
  [/^github-pat$/, /^GitHub classic /],
  [/^gcp-api-key$/, /^Google API key$/],
  [/^vault-/, /^HashiCorp .*Vault /],
  [/^hashicorp-tf-api-/, /^HashiCorp Terraform /],
  [/^hashicorp-tf-password$/, /^Generic password$/],
  [/^facebook-/, /^Meta /],
  [/^twitter-/, /^X \(Twitter\) /],
  [/^sendinblue-/, /^Brevo /],
  [/^artifactory-/, /^JFrog /],
  [/^sonar-/, /^SonarQube /],
];

/** First words of our patterns' names that are no vendor's. */
const NO_VENDOR = /^(?:API|Bare|Generic|HTTP|JSON|Password|Private|Secret) /;
/** These words of an id do not tell a vendor's secrets apart. */
const COMMON_WORDS = ["access", "api", "key", "secret", "token"];
/** Short forms in gitleaks' ids, and the word that our names have for each. */
const OUR_WORDS: Readonly<Record<string, string>> = {
  legacy: "older",
  pat: "personal",
  ptt: "trigger",
  rrt: "registration",
};

/** The vendor's patterns that share most words with the id, so that disabling Slack's webhooks leaves its tokens on. */
export function patternsFor(gitleaksId: string): string[] {
  const id = gitleaksId.toLowerCase();
  const words = wordsOf(id).flatMap((word) => (COMMON_WORDS.includes(word) ? [] : (OUR_WORDS[word] ?? word)));
  const sharedWith = (name: string): number => words.filter((word) => wordsOf(name).includes(word)).length;
  const ofVendor = listPatterns().filter((name) => hasVendorOf(id, name));
  const most = Math.max(...ofVendor.map(sharedWith));
  return ofVendor.filter((name) => sharedWith(name) === most);
}

function hasVendorOf(id: string, name: string): boolean {
  const otherName = OTHER_NAMES.find(([ids]) => ids.test(id));
  if (otherName) return otherName[1].test(name);
  return !NO_VENDOR.test(name) && vendorSpellings(name).some((each) => vendorSpellings(id).includes(each));
}

/** One word may be written as two, as in `huggingface` and "Hugging Face", or `new-relic` and "New Relic". */
function vendorSpellings(name: string): string[] {
  const [first = "", second = ""] = wordsOf(name);
  return first === "new" ? [first + second] : [first, first + second];
}

function wordsOf(name: string): string[] {
  return name.toLowerCase().split(/[^a-z\d]+/);
}
