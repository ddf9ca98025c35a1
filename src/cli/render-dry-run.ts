import { dollars } from "../report/view.ts";
import type { Walk } from "../review/diff/scope.ts";
import { LAYERS, type Skip } from "../review/diff/skip.ts";
import type { CallEstimate, DryRun } from "../review/preview.ts";
import { groupDigits, plural, printableLine } from "../support/text.ts";

const NAMED_AT_MOST = 10;
const LABEL_WIDTH = 10;

type Row = readonly [label: string, ...lines: string[]];

export function renderDryRun({ commits, kept, dropped, secrets, rules, calls }: DryRun, verbose = false): string {
  const list = (lines: readonly string[]): string[] => {
    const shown = verbose ? lines : lines.slice(0, NAMED_AT_MOST);
    const rest =
      lines.length > shown.length ? [`and ${groupDigits(lines.length - shown.length)} more; see --verbose`] : [];
    return [...shown, ...rest].map((line) => `  ${line}`);
  };
  const fate = secrets.stop ? "the review would stop" : "the review would go on with them masked";
  const rows: Row[] = [
    ...(commits ? [commitsRow(commits)] : []),
    [
      "Kept",
      `${groupDigits(kept.length)} of ${plural(kept.length + dropped.length, commits ? "file change" : "file")}`,
      ...list(kept.map(({ file, added, removed }) => `${file} (+${added} -${removed})`)),
    ],
    ["Dropped", ...(dropped.length === 0 ? ["none"] : droppedLines(dropped, list))],
    ["Secrets", secrets.count === 0 ? "none in added lines" : `${secrets.count} in added lines: ${fate}`],
    ["Rules", rules],
    ...(calls ? callRows(calls, list) : [["Model", "none: only the offline checks would run"] as const]),
  ];
  return rows
    .flatMap(([label, ...lines]) =>
      lines.map((line, at) => (at === 0 ? label : "").padEnd(LABEL_WIDTH) + printableLine(line)),
    )
    .join("\n");
}

function commitsRow({ walked, matched, truncated }: Walk): Row {
  const counts = `${groupDigits(walked)} walked, ${groupDigits(matched)} matched`;
  return ["Commits", truncated ? `${counts}; more match, and --max-commits 0 takes them all` : counts];
}

function droppedLines(dropped: readonly Skip[], list: (lines: string[]) => string[]): string[] {
  return LAYERS.flatMap((layer) => {
    const skips = dropped.filter((skip) => skip.layer === layer);
    const named = skips.map(({ file, reason }) => (layer.startsWith(reason) ? file : `${file} (${reason})`));
    return skips.length === 0 ? [] : [`${layer}: ${groupDigits(skips.length)}`, ...list(named)];
  });
}

function callRows(calls: CallEstimate, list: (lines: readonly string[]) => string[]): Row[] {
  const { parts, cost_usd: cost, threshold_usd: threshold } = calls;
  const model: Row = [
    "Model",
    `${calls.provider}/${calls.model}${calls.assumed ? " (assumed: no provider is set up)" : ""}`,
  ];
  if (parts === 0) return [model, ["Cost", "nothing would be sent"]];
  const tokens = `about ${groupDigits(calls.input_tokens)} in and ${groupDigits(calls.output_tokens)} out`;
  const warning = cost !== null && cost > threshold ? `, above the threshold of ${dollars(threshold)}` : "";
  return [
    ["Context", describeContext(calls.context), ...list(calls.context.paths)],
    model,
    ["Tokens", parts > 1 ? `${tokens}, in ${parts} parts` : tokens],
    ["Cost", cost === null ? "unknown" : cost === 0 ? dollars(cost) : `about ${dollars(cost)}${warning}`],
    ["Cache", cacheState(calls)],
  ];
}

function describeContext({ mode, files, tokens }: CallEstimate["context"]): string {
  const sent =
    tokens === 0
      ? "nothing beside the diff"
      : `about ${plural(tokens, "token")} of intent and code, from ${plural(files, "file")}`;
  return `${mode}: ${sent}${mode === "explore" ? ", and what the model looks up, which costs more" : ""}`;
}

function cacheState({ parts, cached_parts: cached }: CallEstimate): string {
  if (cached === null) return "not used";
  if (cached === parts) return "hit: the stored review would be replayed";
  return cached === 0 ? "miss" : `${cached} of ${parts} parts are stored`;
}
