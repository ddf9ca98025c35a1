import { ancestors, field, findAll, isFunction, nameOf, ofType, type SyntaxNode } from "../../syntax/tree.ts";
import { type Call, findCalls, isCall, readCall } from "../calls.ts";
import { named, type Signs } from "./signs.ts";

const SLEEP_NAME = /(^|\.)(sleep|delay|wait|pause|timeout|setTimeout)(Ms|For|Async)?$/;
const DURATION = /^[\d_.\s*+]+$|(ms|millis|delay|timeout|time|duration|interval|seconds)$/i;
const ASSERTION = /^(\w+\.)?(expect|assert)\b|\.should(\.|$)|^t\.(is|not|true|false|ok|equal|same|deepEqual)$/;
const FAKE_TIMERS = /(^|\.)(useFakeTimers|timers\.enable|FakeTimers\.install|clock\.install|cy\.clock)$|^fakeAsync$/;

/** For TypeScript too. */
export const javascriptSigns: Signs = {
  sleep: [
    named(/\.waitForTimeout$|^(browser|driver)\.(pause|sleep)$|^(Bun\.)?sleepSync$/),
    (call) => /^cy\.(\w+\.)*wait$/.test(call.name) && lastsFixedTime(call),
    (call) => SLEEP_NAME.test(call.name) && isAwaited(call.node) && lastsFixedTime(call),
    timerResumesTest,
  ],
  fakeTimers: [named(FAKE_TIMERS)],
  random: [
    named(/^Math\.random$|^(crypto\.)?randomInt$|^(_|lodash)\.(random|sample|sampleSize|shuffle)$/),
    named(/^faker\.(?!seed$)\w+\.\w+$/),
  ],
  seed: [/^(faker\.seed|(Math\.)?seedrandom)\((?!\)|.*Date)/, /\.(spyOn|stub|method|replace)\((\w+\.)?Math, .random/],
  clock: [/^(Date\.now|performance\.now|process\.hrtime(\.bigint)?|DateTime\.now)\(/, /^(new Date|dayjs|moment)\(\)$/],
  fakeClock: [
    named(FAKE_TIMERS),
    named(/\.(setSystemTime|setFixedTime)$|^(MockDate\.set|timekeeper\.freeze)$/),
    /\.(spyOn|stub|method|replace)\(((\w+\.)?(Date|performance), .now|\w+, .Date)/,
  ],
  realTime: [named(/\.useRealTimers$|\.timers\.reset$|^clock\.(restore|uninstall)$/)],
  assertion: [named(ASSERTION)],
  selector: [
    named(/(^|\.)(\$\$?(x|eval)?|locator|querySelector(All)?|waitForSelector|waitForXPath|xpath|css|Selector)$/),
    named(/^(cy|page|frame|wrapper)\.(\w+\.)*(get|find|findAll|children|click|fill|type|hover|check|textContent)$/),
  ],
  position: [/\.nth\(-?\d+\)$/, /^(?!expect|.*\.should\.)(cy|\$\w*|jQuery|.*\.find)\.(\w+\.)*eq\(-?\d+\)$/],
  mock: [named(/^(vi|jest)\.(fn|spyOn|mock|doMock)$|^(sinon|sandbox|cy)\.(stub|spy|mock|fake)$|\bmock\.(fn|method)$/)],
  aliasesIn: (root) => new Map(findAll(root, ofType("import_specifier", "pair_pattern")).flatMap(renamedTimer)),
};

function isAwaited({ parent }: SyntaxNode): boolean {
  return parent?.type === "await_expression" || parent?.type === "return_statement";
}

/** `sleep` takes nothing but a time. `wait` and the others may take a condition or a request's alias. */
function lastsFixedTime({ name, args: [first] }: Call): boolean {
  if (first === undefined || isFunction(first)) return false;
  return /(sleep|delay|setTimeout)$/.test(name) || DURATION.test(first.text);
}

/** A timer that resumes the test or checks its result. One that rejects, races or only fires an event is no wait. */
function timerResumesTest({ name, node, args: [callback, time] }: Call): boolean {
  if (!/^((window|global|globalThis)\.)?setTimeout$/.test(name) || !callback || !time) return false;
  if (/^0+$/.test(time.text) || definesSleep(node, time)) return false;
  if (ancestors(node).some((outer) => isCall(outer) && readCall(outer).name === "Promise.race")) return false;
  const resumers = ["done", "resolve", promiseResolverAround(node)];
  if (!isFunction(callback)) return resumers.includes(callback.text);
  return findCalls(callback).some(
    (call) => ASSERTION.test(call.name) || (resumers.includes(call.name) && call.args.length === 0),
  );
}

function promiseResolverAround(node: SyntaxNode): string | undefined {
  const executor = ancestors(node).find(isFunction);
  if (field(executor?.parent?.parent, "constructor")?.text !== "Promise") return undefined;
  const parameter = field(executor, "parameter") ?? field(executor, "parameters")?.children[0];
  return (field(parameter, "pattern") ?? parameter)?.text;
}

/** The timer inside `sleep(ms)` is reported where that is called. */
function definesSleep(timer: SyntaxNode, time: SyntaxNode): boolean {
  const declarations = ancestors(timer).filter(ofType("function_declaration", "variable_declarator"));
  return time.type === "identifier" && declarations.some((declaration) => SLEEP_NAME.test(nameOf(declaration)));
}

/** `import { setTimeout as rest }`, or the same with `require`. */
function renamedTimer({ children: [original, alias] }: SyntaxNode): [string, string][] {
  return original?.text === "setTimeout" && alias ? [[alias.text, "setTimeout"]] : [];
}
