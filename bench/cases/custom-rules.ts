// The pre-commit hook with 30 rules in .gitleaks.toml, on a commit that holds none of their keywords.
import type { Bench } from "../harness/bench.ts";
import { excess } from "../harness/measure.ts";
import { smallCommit } from "../harness/small-commit.ts";

const RULES = 30;

export default function customRulesCase(bench: Bench): void {
  const [plain, ruled] = [smallCommit(bench, "plain"), smallCommit(bench, "ruled")];
  const rules = Array.from({ length: RULES }, (_, index) =>
    rule(`${String.fromCharCode(97 + (index % 26))}corp${index}`),
  );
  ruled.repository.write({ ".gitleaks.toml": ["[extend]\nuseDefault = true\n", ...rules].join("\n") });
  const [without, withRules] = bench.compare([plain.hook, { ...ruled.hook, name: `with ${RULES} rules` }], {
    rounds: 201,
    warmUps: 3,
  });
  bench.target(`what ${RULES} custom rules add, in ms`, excess(withRules, without), { atMost: 5 });
}

function rule(vendor: string): string {
  return `[[rules]]
id = "${vendor}-token"
description = "A token of ${vendor}"
regex = '''(?i)\\b${vendor}_(?:live|test)_([[:alnum:]]{32})\\b'''
keywords = ["${vendor}_"]
entropy = 3.5

[[rules.allowlists]]
paths = ['''^docs/''']
stopwords = ["example"]
`;
}
