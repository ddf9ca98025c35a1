// The files that common programs change.
import path from "node:path";
import { readPatch } from "../writes/apply-patch.ts";
import { appended, overwritten, removed, type Write } from "../writes/write.ts";
import type { Command } from "./command.ts";
import { hasOption, splitArguments, valuesOf } from "./options.ts";

const REMOVERS = /^(rm|rmdir|unlink|shred|trash|rimraf|del|erase|rd|remove-item|ri)$/;
const MOVERS = /^(mv|move|ren|move-item|rename-item)$/;
const COPIERS = /^(cp|ln|install|rsync|copy|copy-item)$/;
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
      return takesExecuteAway(args) ? files.map(removed) : [];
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
    default:
      return [];
  }
}

/** The target may be a file or a folder, so both readings count. */
function copied({ args, cwd }: Command, isMove: boolean): Write[] {
  const split = splitArguments(args, { long: ["target-directory"] });
  const sources = split.operands.map((file) => path.resolve(cwd, file));
  const [named] = valuesOf(split, "--target-directory");
  const target = named ? path.resolve(cwd, named) : hasOption(split, "-t") ? sources.shift() : sources.pop();
  if (target === undefined) return [];
  const targets = [target, ...sources.map((source) => path.join(target, path.basename(source)))];
  return [...targets.map((file) => overwritten(file)), ...(isMove ? sources.map(removed) : [])];
}

/** The result is unknown. What a substitution or an added line brings is read from the editor's own script. */
function editedInPlace({ args, cwd }: Command): Write[] {
  const split = splitArguments(args, { short: "ef", attached: "i", long: ["expression"] });
  if (!hasOption(split, "-i", "--in-place", "--inplace")) return [];
  const operands = split.operands.filter(Boolean);
  const given = valuesOf(split, "-e", "--expression");
  const scripts = given.length > 0 ? given : operands.splice(0, 1);
  const text = scripts.map(insertedBy).join("\n");
  return operands.map((file) => overwritten(path.resolve(cwd, file), text));
}

/** `s/old/new/g` and `3a new` both give `new`. */
function insertedBy(script: string): string {
  const substitution = /(?<![a-z])s([^\w\s\\])(?:\\.|(?!\1)[^\\])*\1((?:\\.|(?!\1)[^\\])*)/s.exec(script);
  const text = substitution?.[2] ?? /^(?:[\d$]*|\/.*?\/) ?[aic]\\?\s*(.*)/s.exec(script)?.[1] ?? "";
  return text.replaceAll("\\n", "\n").replace(/\\(.)/g, "$1");
}

/** git passes over a hook that its owner cannot execute. */
function takesExecuteAway(args: readonly string[]): boolean {
  return args.some((mode) =>
    /^0?[0246][0-7]{2}$|^0$|(^|,)([ugoa]*[ua][ugoa]*)?([-+=][rwxX]*)*?(-[rw]*x[rw]*|=[rw]*(,|$))/.test(mode),
  );
}
