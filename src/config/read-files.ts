// Reads every config file that applies. It uses cosmiconfig's list of places, but not its search, which runs code.
import path from "node:path";
import { getDefaultSearchPlaces } from "cosmiconfig";
import { UserError } from "../support/errors.ts";
import { decodeText } from "../support/files.ts";
import { isRecord } from "../support/records.ts";
import { checkData, parseData } from "./data-file.ts";
import { type Entry, toConfig, toEntries } from "./entries.ts";
import { readGitleaksConfig } from "./gitleaks.ts";
import { GITLEAKS_CONFIG, PERSONAL_CONFIG, personalConfigFile } from "./locations.ts";
import type { ReadFile } from "./project-files.ts";
import { configFileSchema } from "./schema.ts";

const NAME = "commitbrief";
const CODE_FILE = /\.[cm]?[jt]s$/;

export interface ConfigFiles {
  /** The files that apply, the weakest first. */
  readonly files: string[];
  readonly entries: Entry[];
  readonly notices: string[];
}

/** `root` is undefined outside a repository. */
export function readConfigFiles(userFile: string, root: string | undefined, read: ReadFile): ConfigFiles {
  const layersIn = (files: readonly string[]): Layer[] => files.flatMap((file) => readLayer(file, root, read) ?? []);
  const projectPlaces = root === undefined ? [] : getDefaultSearchPlaces(NAME).map((place) => path.join(root, place));
  const [project, ...shadowed] = layersIn(projectPlaces);
  const layers = [
    ...layersIn([userFile]),
    ...(project ? [project] : []),
    ...layersIn(root === undefined ? [] : [personalConfigFile(root)]),
  ];
  const entries = layers.flatMap(({ entries }) => entries).filter(({ path }) => path[0] !== "$schema");
  return {
    files: [...new Set(layers.map(({ file }) => file))],
    entries:
      root !== undefined && toConfig(entries).guard.gitleaks ? [...entries, ...gitleaksEntries(root, read)] : entries,
    notices: shadowed.map(({ name }) => `${name} is not read, since ${project?.name} comes first. Merge the two.`),
  };
}

/** Whether a path from the root is one at which a repository can hold config. */
export function isTeamConfig(name: string): boolean {
  return name === PERSONAL_CONFIG || getDefaultSearchPlaces(NAME).includes(name);
}

/** The values in one version of such a file. */
export function configEntriesIn(name: string, bytes: Buffer): Entry[] {
  return readLayer(name, undefined, () => bytes)?.entries ?? [];
}

/** The rules and allowlists of .gitleaks.toml join the team's own patterns. */
function gitleaksEntries(root: string, read: ReadFile): Entry[] {
  const found = readGitleaksConfig((name) => read(path.join(root, name)));
  return found ? toEntries({ guard: { secret_patterns: found.patterns } }, path.join(root, GITLEAKS_CONFIG)) : [];
}

interface Layer {
  readonly file: string;
  readonly name: string;
  readonly entries: Entry[];
}

function readLayer(file: string, root: string | undefined, read: ReadFile): Layer | undefined {
  const bytes = read(file);
  const inPackage = path.basename(file) === "package.json";
  // A package.json without our key is not parsed, so a broken one does not stop a commit.
  if (bytes === undefined || (inPackage && !bytes.includes(`"${NAME}"`))) return undefined;

  const name = root !== undefined && file.startsWith(root + path.sep) ? path.relative(root, file) : file;
  if (CODE_FILE.test(file)) {
    throw new UserError(`${name} is refused: a config file that is code would run on every commit.`, {
      hint: "Write its settings in .commitbriefrc.yml, and delete it.",
    });
  }
  const source = { name, text: decodeText(bytes, name) };
  const parsed = parseData(source);
  const data = inPackage && isRecord(parsed) ? parsed[NAME] : parsed;
  if (data === undefined || data === null) return undefined;
  return { file, name, entries: toEntries(checkData(configFileSchema, data, source, inPackage ? [NAME] : []), file) };
}
