// The files that common programs change.
import path from "node:path";
import { readPatch, readUnifiedDiff } from "../writes/apply-patch.ts";
import { appended, overwritten, type Replacement, removed, replacements, type Write } from "../writes/write.ts";
import type { Command } from "./command.ts";
import { hasOption, splitArguments, valuesOf } from "./options.ts";

const REMOVERS = /^(rm|rmdir|unlink|shred|trash|rimraf|del|erase|rd|remove-item|ri)$/;
const MOVERS = /^(mv|move|ren|move-item|rename-item)$/;
const COPIERS = /^(cp|ln|install|rsync|copy|copy-item)$/;
const MAY_HOLD_HOOKS = /[/\\]\.(git|husky)\b/;
const EDITORS = /^(g?sed|perl|ruby|yq)$/;

export function writesOf(command: Command): Write[] {
  const { program, args, cwd, input = "" } = command;
  const at = (file: string): string => path.resolve(cwd, file);
  const split = splitArguments(args);
  const files = split.operands.map(at);

  if (REMOVERS.test(program)) return files.map(removed);
  if (MOVERS.test(program) || COPIERS.test(program)) return copied(command, MOVERS.test(program));
  if (EDITORS.test(program)) return editedInPlace(command);
  switch (program) {
    case "chmod":
      return takesExecuteAway(args) ? files.filter((file) => MAY_HOLD_HOOKS.test(file)).map(removed) : [];
    case "truncate":
    case "clear-content":
      return files.map((file) => overwritten(file));
    case "dd":
      return args.filter((arg) => arg.startsWith("of=")).map((arg) => overwritten(at(arg.slice(3)), input));
    case "tee":
    case "sponge":
      return files.map((file) => (hasOption(split, "-a", "--append") ? appended : overwritten)(file, input));
    case "set-content":
    case "add-content":
    case "out-file": {
      const [file = "", ...values] = split.operands;
      return [(program === "add-content" ? appended : overwritten)(at(file), values.join("\n") || input)];
    }
    case "curl":
    case "wget": {
      const outputs = valuesOf(splitArguments(args, { short: "oO", long: ["output"] }), "-o", "-O", "--output");
      return outputs.map((file) => overwritten(at(file)));
    }
    case "apply_patch":
      return readPatch(args[0] ?? input, cwd);
    case "patch":
      return hasOption(split, "--check", "--dry-run", "--stat", "-R") ? [] : readUnifiedDiff(input, cwd);
    default:
      return [];
  }
}

/** A target with no extension may be a file or a folder, so both readings count. */
function copied({ args, cwd }: Command, isMove: boolean): Write[] {
  const split = splitArguments(args, { long: ["target-directory"] });
  const sources = split.operands.map((file) => path.resolve(cwd, file));
  const [named] = valuesOf(split, "--target-directory");
  const target = named ? path.resolve(cwd, named) : hasOption(split, "-t") ? sources.shift() : sources.pop();
  if (target === undefined) return [];
  const inside = path.extname(target) ? [] : sources.map((source) => path.join(target, path.basename(source)));
  return [...[target, ...inside].map((file) => overwritten(file)), ...(isMove ? sources.map(removed) : [])];
}

/** Only a substitution of plain text has a known result. Of any other script, the text that it brings is known. */
function editedInPlace({ args, cwd }: Command): Write[] {
  const split = splitArguments(args, { short: "ef", attached: "i", long: ["expression"] });
  if (!hasOption(split, "-i", "--in-place", "--inplace")) return [];
  const operands = split.operands.filter(Boolean);
  const given = valuesOf(split, "-e", "--expression");
  const scripts = given.length > 0 ? given : operands.splice(0, 1);
  const files = operands.map((file) => path.resolve(cwd, file));
  const plain = scripts.flatMap(plainSubstitution);
  if (plain.length === scripts.length) return files.map((file) => replacements(file, plain));
  return files.map((file) => overwritten(file, scripts.map(insertedBy).join("\n")));
}

function plainSubstitution(script: string): Replacement[] {
  const [, , from, to = ""] =
    /^s([/|#,])((?:\\\.|(?!\1)[^\\*+?[({|^$])+)\1((?:(?!\1)[^\\&$])*)\1g?$/.exec(script) ?? [];
  // Without `g`, sed still replaces once in every line.
  return from === undefined ? [] : [{ from: unescaped(from), to, everywhere: true }];
}

/** `s/old/new/g` and `3a new` both give `new`. */
function insertedBy(script: string): string {
  const substitution = /(?<![a-z])s([^\w\s\\])(?:\\.|(?!\1)[^\\])*\1((?:\\.|(?!\1)[^\\])*)/s.exec(script);
  return unescaped(substitution?.[2] ?? /^(?:[\d$]*|\/.*?\/) ?[aic]\\?\s*(.*)/s.exec(script)?.[1] ?? "");
}

function unescaped(text: string): string {
  return text.replaceAll("\\n", "\n").replace(/\\(.)/g, "$1");
}

/** git passes over a hook that its owner cannot execute. */
function takesExecuteAway(args: readonly string[]): boolean {
  return args.some((mode) =>
    /^0?[0246][0-7]{2}$|^0$|(^|,)([ugoa]*[ua][ugoa]*)?([-+=][rwxX]*)*?(-[rw]*x[rw]*|=[rw]*(,|$))/.test(mode),
  );
}
