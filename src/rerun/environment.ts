import type { Config } from "../config/config.ts";
import { KEY_VARIABLES } from "../config/provider-names.ts";
import type { Environment } from "../git/run.ts";

/** What git sets for a hook or an alias. With these, a test that runs git would change the user's repository. */
const SET_BY_GIT =
  /^GIT_(DIR|COMMON_DIR|(IMPLICIT_)?WORK_TREE|INDEX_FILE|PREFIX|NAMESPACE|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|QUARANTINE_PATH|GRAFT_FILE|SHALLOW_FILE|NO_REPLACE_OBJECTS|REPLACE_REF_BASE|CONFIG|CONFIG_(PARAMETERS|COUNT|KEY_\d+|VALUE_\d+)|AUTHOR_\w+|EDITOR|REFLOG_ACTION|PUSH_\w+|INTERNAL_\w+)$/;

/** The user's environment without the providers' keys, under any name, and without git's variables. */
export function testEnvironment(env: Environment, config: Pick<Config, "providers">): Environment {
  const providers = Object.values(config.providers);
  const keyNames = [
    ...Object.values(KEY_VARIABLES).flat(),
    ...providers.flatMap(({ api_key_env }) => api_key_env ?? []),
  ];
  const isKeyName = (name: string): boolean => keyNames.some((key) => key.toUpperCase() === name.toUpperCase());
  // A local server's key is often a word such as "none", which other variables hold by chance.
  const keys = [...keyNames.map((name) => env[name]), ...providers.map(({ api_key }) => api_key)]
    .map((key = "") => key.trim())
    .filter((key) => key.length >= 12);
  return Object.fromEntries(
    Object.entries(env).filter(
      ([name, value = ""]) => !isKeyName(name) && !SET_BY_GIT.test(name) && !keys.includes(value.trim()),
    ),
  );
}
