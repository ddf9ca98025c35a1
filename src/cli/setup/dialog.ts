// The few kinds of question that `setup` asks. All of it goes to stderr.
import * as clack from "@clack/prompts";
import { errorMessage, isUserError, UserError } from "../../support/errors.ts";
import { printable, printableLine } from "../../support/text.ts";

export interface Choice<Value> {
  value: Value;
  label: string;
  /** Shown beside the label at all times, so that choices can be compared. */
  note?: string | undefined;
}

const screen = { output: process.stderr };
const VISIBLE_CHOICES = 12;

export const say = {
  intro: (text: string) => clack.intro(text, screen),
  info: (text: string) => clack.log.info(printable(text), screen),
  success: (text: string) => clack.log.success(printable(text), screen),
  warn: (text: string) => clack.log.warn(printable(text), screen),
  failure: ({ message, hint = "" }: UserError) => clack.log.error(printable(`${message}\n${hint}`), screen),
  outro: (text: string) => clack.outro(printable(text), screen),
};

export function abandoned(): UserError {
  return new UserError("Setup was left unfinished. Nothing was saved.");
}

function answered<Value>(answer: Value | symbol): Value {
  if (typeof answer === "symbol") throw abandoned();
  return answer;
}

export async function choose<Value>(message: string, choices: Choice<Value>[], initial?: Value): Promise<Value> {
  const width = Math.max(...choices.map(({ label, note }) => (note ? label.length : 0)));
  const options = choices.map(({ label, note }, value) => ({
    value,
    label: printableLine(note ? `${label.padEnd(width)}  ${note}` : label),
  }));
  const initialValue = Math.max(
    0,
    choices.findIndex(({ value }) => value === initial),
  );
  const index = answered<number>(
    await clack.select({ ...screen, message, options, initialValue, maxItems: VISIBLE_CHOICES }),
  );
  return (choices[index] as Choice<Value>).value;
}

/** `parse` returns the answer in its stored form, or throws a UserError that is shown under the field. */
export async function askText(
  message: string,
  parse: (text: string) => string,
  initialValue?: string,
): Promise<string> {
  const text = answered<string>(await clack.text({ ...screen, message, initialValue, validate: objection(parse) }));
  return parse(text.trim());
}

export async function askSecret(message: string, parse: (text: string) => string): Promise<string> {
  const text = answered<string>(
    await clack.password({ ...screen, message, clearOnError: true, validate: objection(parse) }),
  );
  return parse(text.trim());
}

function objection(parse: (text: string) => string): (text: string | undefined) => string | undefined {
  return (text) => {
    if (!text?.trim()) return "Type an answer, or leave with Ctrl-C.";
    try {
      return void parse(text.trim());
    } catch (error) {
      return [errorMessage(error), isUserError(error) && error.hint].filter(Boolean).join(" ");
    }
  };
}
