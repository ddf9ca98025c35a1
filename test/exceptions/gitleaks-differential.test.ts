// Random gitleaks configs and files, scanned by the real program and by us. The findings of custom rules must agree.
import fc from "fast-check";
import { stringify } from "smol-toml";
import { expect, test } from "vitest";
import { resolveConfig } from "../../src/config/resolve.ts";
import { createScanner, leakFinding } from "../../src/leaks/scanner.ts";
import { loadExceptions } from "../../src/policy/exceptions.ts";
import { type Place, Sandbox } from "../support/sandbox.ts";
import { needPrograms } from "../support/tools.ts";

const SEED = Number(process.env.COMMITBRIEF_TEST_SEED ?? 1);
const CASES = Number(process.env.COMMITBRIEF_TEST_CASES ?? 30);

/** Each rule's matches start with its id, so that no two overlap: we would report those as one secret. */
const IDS = ["qa", "qb", "qc"];
const COMMENT = " # gitleaks:allow";
const FILES = ["app.txt", "src/Main.conf", "src/deep/notes.txt", "keys/id.vault", "lib/été.txt"];

const oneOf = fc.constantFrom;
const few = (item, maxLength = 2) => fc.array(item, { minLength: 1, maxLength });
const sometimes = (item, oneIn = 3) => fc.oneof({ weight: oneIn - 1, arbitrary: fc.constant(undefined) }, item);

/** `§` stands for the id. Most of these mean something else in JavaScript, or nothing. */
const REGEXES = [
  "§_[a-z0-9]{6,10}",
  "(?i)§_([a-z0-9]{4,})",
  "§_(?i)[a-z]+(?-i)[0-9A-F]*",
  "\\b§_(?P<body>[[:alnum:]]{8})\\b",
  "§(?:_(x+)|_([0-9]+)|=(\\w+))",
  "(?m)^§[_=](\\w+)$",
  "\\A§_\\w+",
  "§_\\w+\\s*\\z",
  "(?U)§_(\\w+)[0-9]",
  "§=[\"']?(\\pL+\\d*)",
  "\\Q§_\\E([^\\s]{3,12})",
  "§_([a-z]*)([0-9]+)",
  "§_(\\w+)(?:\\s|$)",
  "§:\\s+(\\w{5,})",
];
const pathRegex = oneOf("\\.txt$", "^src/", "(?i)main", "keys/.*\\.vault", "^[^/]+$", "\\x{e9}t");

const allowlist = fc
  .record({
    condition: sometimes(oneOf("AND", "or", "&&"), 2),
    paths: sometimes(few(pathRegex), 2),
    regexes: sometimes(few(oneOf("^[0-9]+$", "x{3}", "(?i)SAMPLE", "q._a", "note", "\\d$")), 2),
    regexTarget: sometimes(oneOf("secret", "match", "line"), 2),
    stopwords: sometimes(few(oneOf("sample", "XX", "q", "12")), 2),
  })
  .filter(({ paths, regexes, stopwords }) => paths ?? regexes ?? stopwords);

const ruleWith = (id: string) =>
  fc
    .record({
      id: fc.constant(id),
      regex: oneOf(...REGEXES).map((regex) => regex.replaceAll("§", id)),
      path: sometimes(pathRegex, 5),
      keywords: sometimes(few(oneOf(id, id.toUpperCase(), "note", "absent", "Été"))),
      entropy: sometimes(oneOf(1.5, 2, 2.6, 3)),
      secretGroup: sometimes(fc.constant(1)),
      skipReport: sometimes(fc.constant(true), 12),
      allowlists: sometimes(few(allowlist)),
    })
    .map((rule) => (/\((?!\?)|\(\?P/.test(rule.regex) ? rule : { ...rule, secretGroup: undefined }));

const required = fc.record({
  id: oneOf("qb", "qc"),
  withinLines: sometimes(fc.nat(3), 2),
  withinColumns: sometimes(fc.nat(14)),
});

const config = fc.record({
  rules: fc.tuple(...IDS.map(ruleWith)),
  required: sometimes(few(required)),
  pathRule: sometimes(pathRegex),
  allowlists: sometimes(few(fc.tuple(allowlist, sometimes(few(oneOf(...IDS)), 2)))),
  // With this, the rules stand in a base file and the root's file changes them.
  extension: sometimes(
    fc.record({
      disabledRules: sometimes(fc.constant(["qa"])),
      amended: fc.record({
        entropy: sometimes(fc.constant(2.2), 2),
        keywords: sometimes(fc.constant(["note"]), 2),
        allowlists: sometimes(few(allowlist), 2),
      }),
    }),
  ),
});

const body = oneOf("abc123de", "xxxxxxxx", "12345678", "sample42", "k7f9w2mz4r", "AbCd09EF", "ab1", "größe7", "zzzz9");
const piece = fc.oneof(
  {
    weight: 5,
    arbitrary: fc
      .tuple(oneOf(...IDS, "QA"), oneOf("_", "_", "_", "=", '="', ": ", ":\n"), body)
      .map((all) => all.join("")),
  },
  oneOf("note", "été", "plain", "12"),
);
const line = fc.tuple(few(piece), sometimes(fc.constant(COMMENT), 15));
// Every line is ended: on a last line that is not, gitleaks holds a `line` allowlist against the whole file.
const content = fc
  .tuple(fc.array(line, { minLength: 3, maxLength: 10 }), oneOf("\n", "\n", "\r\n"))
  .map(([lines, end]) => lines.map(([pieces, comment = ""]) => pieces.join(" ") + comment).join(end) + end);

function configFiles({ rules: [first, ...others], required, pathRule, allowlists, extension }) {
  const rules = [{ ...first, required }, ...others, ...(pathRule ? [{ id: "by-path", path: pathRule }] : [])];
  const shared = allowlists?.map(([list, targetRules]) => ({ ...list, targetRules }));
  if (!extension) return { ".gitleaks.toml": stringify({ rules, allowlists: shared }) };
  const extend = { path: "base.toml", disabledRules: extension.disabledRules };
  return {
    "base.toml": stringify({ rules }),
    ".gitleaks.toml": stringify({
      extend,
      rules: [{ id: "qb", ...extension.amended }],
      allowlists: shared?.filter((list) => !list.targetRules),
    }),
  };
}

function gitleaksFindings(repo: Place) {
  const args = ["git", ".", "--no-banner", "--exit-code=0", "--report-format=json", "--report-path=-"];
  const { status, stdout, stderr } = repo.run("gitleaks", args);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout).filter(({ File }) => FILES.includes(File));
}

async function ourFindings(repo: Place, files: Record<string, string>, commit: string) {
  const repository = await repo.open();
  const { config } = await resolveConfig(repository);
  const scanner = createScanner({ patterns: config.guard.secret_patterns });
  const leaks = Object.entries(files).flatMap(([file, text]) => {
    const bytes = Buffer.from(text);
    return scanner
      .scan(bytes, file)
      .map((leak) => ({ file, leak, secret: bytes.toString("utf8", leak.start, leak.end) }));
  });
  const exceptions = await loadExceptions(repository, config);
  const { standing } = exceptions.apply(leaks, ({ file, leak }) => ({
    finding: { ...leakFinding(leak, file), commit },
    leak,
  }));
  return standing.flatMap(({ file, leak, secret }) =>
    leak.patterns.map((rule) => ({ file, rule, line: leak.matchLine ?? leak.line, secret })),
  );
}

test(
  "custom rules find what gitleaks finds, before and after some are ignored",
  async (context) => {
    needPrograms(context, "gitleaks");
    const box = new Sandbox();
    const cases = fc.sample(fc.tuple(config, fc.tuple(...FILES.map(() => content))), { seed: SEED, numRuns: CASES });
    let compared = 0;
    for (const [index, [settings, contents]] of cases.entries()) {
      const repo = box.init(`case-${index}`);
      // A known difference: in gitleaks, a comment on a required match also hides the finding that needs it.
      const texts = settings.required ? contents.map((text) => text.replaceAll(COMMENT, "")) : contents;
      const files = Object.fromEntries(FILES.map((file, at) => [file, texts[at]]));
      const commit = repo.seed({ ...files, ...configFiles(settings) });

      for (let round = 0; round < 2; round++) {
        const theirs = gitleaksFindings(repo);
        const ours = await ourFindings(repo, files, commit);
        // Where the secret's group is empty, gitleaks reports no text, and we report the whole match.
        const isBlank = (rule) => theirs.some(({ RuleID, Secret }) => RuleID === rule && Secret === "");
        const row = (file, line, rule, secret) =>
          `${file}:${rule}:${line} ${isBlank(rule) ? "" : JSON.stringify(secret)}`;
        expect(
          ours.map(({ file, line, rule, secret }) => row(file, line, rule, secret)).sort(),
          `case ${index}\n${Object.values(configFiles(settings)).join("\n---\n")}\n${JSON.stringify(files)}`,
        ).toEqual(theirs.map(({ File, StartLine, RuleID, Secret }) => row(File, StartLine, RuleID, Secret)).sort());
        compared += theirs.length;
        const ignored = theirs
          .map(({ Fingerprint }) => Fingerprint)
          .sort()
          .filter((_, at) => at % 2 === 0);
        repo.write({
          ".gitleaksignore": ignored.map((each, at) => (at % 2 ? each : each.replace(`${commit}:`, ""))).join("\n"),
        });
      }
    }
    expect(compared).toBeGreaterThan(CASES * 3);
  },
  CASES * 20_000,
);
