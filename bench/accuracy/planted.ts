// The labelled files: each holds one secret, or one thing that only looks like a secret.
import { pick, seededRandom } from "../harness/real-code.ts";
import { type File, KEY_FILES, LOOK_ALIKES, NAMED, POSITIONAL, UNNAMED } from "./layouts.ts";
import {
  type Credential,
  HARMLESS_VALUES,
  PASSWORDS,
  SHAPELESS_KEYS,
  STAND_INS,
  VENDOR_TOKENS,
  valuesFrom,
} from "./values.ts";

export interface Group {
  name: string;
  holdsSecrets: boolean;
  files: File[];
}

const FILES_IN_A_GROUP = 300;

export function plantedGroups(seed: number): Group[] {
  const random = seededRandom(seed);
  const v = valuesFrom(random);
  const named = (credentials: readonly Credential[]): File => pick(NAMED, random)(...pick(credentials, random)(v));
  const password = (): string => pick(PASSWORDS, random)(v);
  const passwordName = (): string => v.one("password", "db password", "smtp pass", "admin pwd");
  const secretName = (): string => v.one(passwordName(), "api key", "client secret", "token");
  const group = (name: string, holdsSecrets: boolean, file: () => File): Group => ({
    name,
    holdsSecrets,
    files: Array.from({ length: FILES_IN_A_GROUP }, file),
  });
  return [
    group("Vendor tokens, named", true, () => named(VENDOR_TOKENS)),
    group("Vendor tokens, unnamed", true, () => pick(UNNAMED, random)(pick(VENDOR_TOKENS, random)(v)[1])),
    group("Keys with no prefix", true, () => named(SHAPELESS_KEYS)),
    group("Passwords, named", true, () => pick(NAMED, random)(passwordName(), password())),
    group("Passwords in URLs, commands and calls", true, () => pick(POSITIONAL, random)(password(), v)),
    group("Private keys", true, () => pick(KEY_FILES, random)(v)),
    group("Placeholders and references", false, () => pick(NAMED, random)(secretName(), pick(STAND_INS, random)(v))),
    group("Ids, hashes and public keys", false, () => named(HARMLESS_VALUES)),
    group("Code, prose and data", false, () => pick(LOOK_ALIKES, random)(v)),
  ];
}
