// How excused findings and written exceptions are put to people and to programs.
import type { ExcusedFinding, WrittenException } from "../findings/excused.ts";
import type { Report } from "../findings/report.ts";
import { plural } from "../support/text.ts";
import { placeOf, type Section } from "./view.ts";

/** The exceptions that a change adds are always shown; what was excused, on request. */
export function exceptionSections({ excused = [], added_exceptions = [] }: Report, showExcused = false): Section[] {
  return [
    { title: `${plural(excused.length, "finding")} excused:`, lines: showExcused ? excused.map(describeExcused) : [] },
    {
      title: `This change adds ${plural(added_exceptions.length, "exception")}:`,
      lines: added_exceptions.map(describeException),
    },
  ].filter(({ lines }) => lines.length > 0);
}

function describeExcused(finding: ExcusedFinding): string {
  const { title, fingerprint, by, reason } = finding;
  return `${placeOf(finding)}: ${title} [${fingerprint}], by ${by}${reason ? `: ${reason}` : ""}`;
}

export function describeException(exception: WrittenException): string {
  const { by, covers, fingerprint, reason, until, inactive } = exception;
  const what = [covers, fingerprint && `[${fingerprint}]`, until && `until ${until}`];
  const why = by === "setting" || by.endsWith("ignore") ? "" : reason ? `: ${reason}` : ", with no reason";
  return `${placeOf(exception)}: ${what.filter(Boolean).join(" ")}${why}${inactive ? ` (no effect: ${inactive})` : ""}`;
}

/** `excused` as JSON has it: only on request, and without the text of each finding. */
export function excusedInJson({ excused = [] }: Report, showExcused = false): { excused?: object[] } {
  const brief = ({ file, member, line, fingerprint, by, reason }: ExcusedFinding): object => ({
    file,
    member,
    line,
    fingerprint,
    by,
    reason,
  });
  return { excused: showExcused ? excused.map(brief) : undefined };
}
