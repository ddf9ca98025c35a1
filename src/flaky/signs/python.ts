import { field, findAll, nameOf, ofType, type SyntaxNode } from "../../syntax/tree.ts";
import type { Aliases } from "../calls.ts";
import { named, type Signs } from "./signs.ts";

export const pythonSigns: Signs = {
  sleep: [/^((time|asyncio|anyio|trio|gevent|eventlet)\.)?sleep\(/, named(/\.wait_for_timeout$/)],
  fakeTimers: [/\b(patch(\.object)?|setattr)\([^=]*\bsleep["']/],
  random: [
    named(/^(numpy\.|np\.)?random\.(?!seed$|[gs]et_?state$|default_rng)[a-z_]+$/),
    /^(numpy\.|np\.)?random\.(Random|RandomState|default_rng)\((None)?\)$/,
    named(/^torch\.(rand|randn|randint|randperm)$/),
  ],
  seed: [
    /\b(random\.seed|manual_seed|seed_everything|set_seed)\((?!\)|None|.*\btime\b)/,
    /\b(patch(\.object)?|setattr)\([^=]*\brandom\b/,
  ],
  clock: [
    named(/^time\.(time|monotonic|perf_counter)(_ns)?$/),
    named(/(^|\.)(datetime|date|timezone|Timestamp|arrow|pendulum)\.(now|utcnow|today)$/),
  ],
  fakeClock: [
    named(/(^|\.)(freeze_time|time_machine\.(travel|move_to)|freezer\.move_to)$/),
    /\b(patch(\.object)?|setattr)\([^=]*\b(time|datetime|date|now|monotonic)["']/,
  ],
  realTime: [],
  assertion: [named(/(^|\.)assert\w*(\.|$)/)],
  // What follows the comma is only the message.
  isAssertingSyntax: (node) => node.parent?.type === "assert_statement" && node.parent.children[0] === node,
  selector: [
    named(/\.(locator|query_selector(_all)?|wait_for_selector|find_elements?(_by_\w+)?|find_by_(css|xpath))$/),
    named(/\.(xpath|css|select|select_one|\w+_located|element_to_be_clickable)$|\bpage\.(click|fill|hover|check)$/),
  ],
  // pandas has an `nth` too, on groups.
  position: [/^(?!.*(group|\bgb?\.))[\w.?]+\.nth\(-?\d+\)$/],
  mock: [
    named(/(^|\.)((Magic|Async|Property|NonCallable)?Mock|create_autospec)$/),
    named(/^((unittest\.)?mock\.|mocker\.)?patch(\.object)?$|^monkeypatch\.setattr$/),
  ],
  aliasesIn,
};

/** After `random = Random(1)`, that name no longer stands for the module. */
function aliasesIn(root: SyntaxNode): Aliases {
  const aliases = new Map(findAll(root, ofType("import_statement", "import_from_statement")).flatMap(importedAs));
  const isRebound = findAll(root, ofType("assignment")).some((node) => field(node, "left")?.text === "random");
  return isRebound ? aliases.set("random", "generator") : aliases;
}

function importedAs(statement: SyntaxNode): [string, string][] {
  const module = field(statement, "module_name")?.text;
  return statement.children
    .filter(({ role }) => role === "name")
    .map((imported) => {
      const original = nameOf(imported) || imported.text;
      return [field(imported, "alias")?.text ?? original, module ? `${module}.${original}` : original];
    });
}
