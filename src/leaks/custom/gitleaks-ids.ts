// Which of our built-in patterns stand for one of gitleaks' built-in rules. Its ids begin with the vendor's name.

/** The ids that name a kind of secret and no vendor, and the vendors that we spell otherwise. */
const OTHER_NAMES: readonly [id: RegExp, patterns: RegExp][] = [
  [/^generic-api-key$/, /^Generic /],
  [/^private-key$/, /^(?:PEM|OpenPGP|PuTTY) private key$|^Google service account key$/],
  [/^jwt(?:-|$)/, /^JSON Web Token$/],
  [/^pkcs12-/, /^PKCS 12 /],
  [/^gcp-/, /^Google /],
  [/^vault-/, /^HashiCorp .*Vault /],
  [/^hashicorp-tf-/, /^HashiCorp Terraform /],
  [/^facebook-/, /^Meta /],
  [/^twitter-/, /^X \(Twitter\) /],
  [/^sendinblue-/, /^Brevo /],
  [/^artifactory-/, /^JFrog /],
  [/^sonar-/, /^SonarQube /],
];

/** First words of our patterns' names that are no vendor's. */
const NO_VENDOR = /^(?:API|Bare|Generic|HTTP|JSON|Password|Private|Secret) /;

export function standsFor(gitleaksId: string, patternName: string): boolean {
  const id = gitleaksId.toLowerCase();
  const otherName = OTHER_NAMES.find(([ids]) => ids.test(id));
  if (otherName) return otherName[1].test(patternName);
  // One word may be written as two, as in `huggingface` and "Hugging Face", or `new-relic` and "New Relic".
  return (
    !NO_VENDOR.test(patternName) && vendorSpellings(patternName).some((each) => vendorSpellings(id).includes(each))
  );
}

function vendorSpellings(name: string): string[] {
  const [first = "", second = ""] = name.toLowerCase().split(/[^a-z\d]+/);
  return first === "new" ? [first + second] : [first, first + second];
}
