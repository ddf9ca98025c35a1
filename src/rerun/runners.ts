// An exit status does not say whether a test ran: `go test` passes when nothing matches, and Maven fails alike for a
// compile error and an assertion. So for the runners known here, their own summary must agree.
import { stripVTControlCharacters } from "node:util";

interface Runner {
  /** In the configured command, with each argument cut to its last path segment. */
  readonly command: RegExp;
  /** In the output, for a runner behind `npm test`, `make` or a script. */
  readonly banner: RegExp;
  /** Left out where the runner can pass in silence. */
  readonly passed?: RegExp;
  readonly failed: RegExp;
  /** Says that a run which looks like a pass was none. */
  readonly idle?: RegExp;
}

const RUNNERS: Readonly<Record<string, Runner>> = {
  go: {
    command: / go test /,
    banner: /^(ok {2}|FAIL|\? {3})\t\S+/m,
    // Not "(cached)". "No tests to run" stands before or on this line, by whether a package was named.
    passed: /^(?<!no tests to run\nPASS\n(coverage: .*\n)?)ok\s+\S+\s+[\d.]+s(?!.*no tests to run)/m,
    failed: /--- FAIL: |=== RUN |^(panic|fatal error): /m,
    idle: /--- SKIP: /,
  },
  vitest: {
    command: / vitest(\.\w+)? /,
    banner: /^ RUN {2}v\d|^ Test Files {2}/m,
    passed: /^ +Tests {2}.*\d passed/m,
    failed: /^ +Tests {2}.*\d (failed|passed)/m,
  },
  jest: {
    command: / jest(\.js)? /,
    banner: /^Test Suites: |^No tests found, exiting/m,
    passed: /^Tests: .*\d passed/m,
    failed: /^Tests: .*\d failed/m,
  },
  mocha: {
    command: / _?mocha(\.js)? /,
    banner: /^ {2}\d+ passing \(/m,
    passed: /^ +[1-9]\d* passing/m,
    failed: /^ +[1-9]\d* failing/m,
  },
  "node:test": {
    command: / (node|tsx) (.* )?--test /,
    banner: /^[#ℹ] duration_ms /m,
    passed: /^[#ℹ] pass [1-9]/m,
    // Not the file as a whole, which fails when it cannot load.
    failed: /failureType: 'test\w+'\n(?! +exitCode)|^✖ failing tests:(?![\s\S]*^ +'test failed')/m,
    // Where no test matches, newer versions count the file itself as one.
    idle: /^(ok \d+ -|✔) \S+\.[cm]?[jt]s( \(.*)?$/m,
  },
  playwright: {
    command: / playwright test /,
    banner: /^Running \d+ tests? using \d|^Error: No tests found/m,
    passed: /^ +\d+ passed/m,
    failed: /^(?![\s\S]*browserType\.launch)[\s\S]*\n +\d+ failed/,
  },
  pytest: {
    command: / (pytest|py\.test) /,
    banner: /= test session starts =|^=* ?(no tests ran|\d+ (passed|failed|skipped|deselected|error).*) in [\d.]+s/m,
    passed: /\b\d+ passed\b.* in [\d.]+s/,
    failed: /\b\d+ failed\b.* in [\d.]+s/,
  },
  unittest: {
    command: / -m unittest /,
    banner: /^Ran \d+ tests? in /m,
    passed: /^Ran [1-9]\d* tests? in .*\s+OK$/m,
    failed: /^(FAIL|ERROR): test(?!.*_FailedTest)/m,
  },
  maven: {
    command: / mvn[wd]?(\.cmd)? /,
    banner: /^\[INFO\] Scanning for projects|^\[ERROR\] .*\[Help 1\]/m,
    failed: /Tests run: \d+, Failures: ([1-9]|0, Errors: [1-9])/,
    idle: /^\[INFO\] Scanning(?![\s\S]*Tests run: [1-9])|Tests run: (\d+), Failures: 0, Errors: 0, Skipped: \1$/m,
  },
  gradle: {
    command: / gradlew?(\.bat)? /,
    banner: /^BUILD (SUCCESSFUL|FAILED) in /m,
    failed: /^\d+ tests? completed, \d+ failed/m,
    idle: /:test (UP-TO-DATE|FROM-CACHE|NO-SOURCE|SKIPPED)/,
  },
  phpunit: {
    command: / phpunit(\.phar)? /,
    banner: /^PHPUnit \d+\.\d+/m,
    passed: /^OK \([1-9]|^OK, but .*\nTests: [1-9]/m,
    failed: /^(FAILURES|ERRORS)!/m,
    idle: /^Tests: (\d+), .*(Skipped|Incomplete): \1\b/m,
  },
};

/** What shells, interpreters and task runners say when the runner itself is missing. */
const NO_RUNNER =
  /^npm (error|ERR!) (Missing script|code ENOENT|could not determine executable)|No rule to make target|: No module named \w+$|: can't open file |^Could not open input file|^ +requireStack: \[\]|^sh: \d+: cannot open /m;
const CANNOT_EXECUTE = [126, 127];

export type Outcome = "passed" | "failed" | "no test ran";

/** With a command that is not known here, the exit status decides. */
export function readOutcome(template: readonly string[], status: number, rawOutput: string): Outcome {
  const output = stripVTControlCharacters(rawOutput).replaceAll("\r\n", "\n");
  const words = ` ${template.map((argument) => argument.split(/[/\\]/).at(-1)).join(" ")} `;
  const runners = Object.values(RUNNERS);
  const runner =
    runners.find(({ command }) => command.test(words)) ?? runners.find(({ banner }) => banner.test(output));

  if (status === 0) {
    const isConfirmed = (runner?.passed?.test(output) ?? true) && !runner?.idle?.test(output);
    return isConfirmed ? "passed" : "no test ran";
  }
  const isConfirmed = runner?.failed.test(output) ?? !(CANNOT_EXECUTE.includes(status) || NO_RUNNER.test(output));
  return isConfirmed ? "failed" : "no test ran";
}
