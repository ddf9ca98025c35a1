// npm run eval:witness [NAME-FILTER]: proves the corpus's bugs with the real toolchains.
import pLimit from "p-limit";
import { describeError, UserError } from "../src/support/errors.ts";
import { LANGUAGES, type Language, loadFixtures } from "./fixtures.ts";
import { prove, type Witnessed } from "./prove.ts";
import { installPackages, missingPrograms, TOOLCHAINS } from "./toolchains.ts";

const PAIRS_AT_ONCE = 2;

/** How many of the language's pairs were proved. */
async function proveLanguage(language: Language, pairs: readonly Witnessed[]): Promise<number> {
  if (pairs.length === 0) return 0;
  const missing = missingPrograms(TOOLCHAINS[language]);
  if (missing.length > 0) {
    console.log(`not run  ${pairs.length} ${language} pairs: install ${missing.join(", ")}`);
    return 0;
  }
  const installed = await installPackages(TOOLCHAINS[language]);
  const proofs = await pLimit(PAIRS_AT_ONCE).map(pairs, async (pair) => {
    const proof = await prove(pair, installed);
    console.log(proof.proved ? `proved   ${pair.name}` : `UNPROVED ${pair.name}: ${proof.reason}\n${proof.output}`);
    return proof;
  });
  return proofs.filter(({ proved }) => proved).length;
}

async function proveCorpus(filter: string): Promise<boolean> {
  const pairs = loadFixtures().filter(({ clean, name }) => !clean && name.includes(filter));
  const witnessed = pairs.filter((pair): pair is Witnessed => pair.witness !== undefined);
  if (witnessed.length === 0) {
    throw new UserError(`No pair with a witness has "${filter}" in its name.`, {
      hint: "Give a part of a folder's name in eval/corpus, or nothing to run them all.",
    });
  }
  let proved = 0;
  for (const language of LANGUAGES) {
    const ofLanguage = witnessed.filter((pair) => pair.language === language);
    proved += await proveLanguage(language, ofLanguage);
  }
  console.log(`${proved} of ${witnessed.length} witnesses proved; ${pairs.length - witnessed.length} pairs have none.`);
  return proved === witnessed.length;
}

try {
  process.exitCode = (await proveCorpus(process.argv[2] ?? "")) ? 0 : 1;
} catch (error) {
  console.error(describeError(error));
  process.exitCode = 2;
}
