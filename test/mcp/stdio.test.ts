import { expect, test, vi } from "vitest";
import { findingsReply, startModelServer, useModel } from "../support/model-server.ts";
import { newRepo, Sandbox } from "../support/sandbox.ts";
import { connectToProgram } from "./client.ts";

test.for([
  ["2025", {}],
  ["2026", { versionNegotiation: { mode: "auto" } }],
] as const)("a client of the %s protocol gets progress, and only the protocol on stdout", async ([year, options]) => {
  const repo = newRepo();
  repo.stage({ "list.js": "run();\n" });
  (await startModelServer("anthropic")).configure(repo);
  const logging = { ANTHROPIC_LOG: "debug" };
  const { client, call, protocolErrors } = await connectToProgram(repo.box.home, [repo.dir], logging, options);
  const steps: (string | undefined)[] = [];
  const { summary } = await call("review", {}, { onprogress: ({ message }) => steps.push(message) });
  expect(client.getNegotiatedProtocolVersion()).toMatch(year);
  expect(summary).toBe("No findings in 1 file.");
  expect(steps).toContain("test-model is reviewing 1 file");
  expect(protocolErrors).toEqual([]);
});

test("a silent model keeps progress coming, and cancelling one call leaves the others", async () => {
  const repo = newRepo();
  repo.stage({ "slow.js": "slow();\n", "quick.js": "quick();\n" });
  const model = await useModel(repo, ({ user }) => (user.includes("slow") ? { hang: true } : findingsReply()));
  const { call } = await connectToProgram(repo);
  const cancel = new AbortController();
  const steps: (string | undefined)[] = [];
  const onprogress = ({ message }: { message?: string }) => steps.push(message);
  const slow = call("review", { file: "slow.js" }, { signal: cancel.signal, onprogress });
  expect((await call("review", { file: "quick.js" })).summary).toBe("No findings in 1 file.");

  const patience = { timeout: 60_000 };
  await vi.waitFor(
    () => expect(steps.filter((step) => step?.includes("reviewing")).length).toBeGreaterThan(1),
    patience,
  );
  await vi.waitFor(() => expect(model.waiting).toBe(1), patience);
  cancel.abort();
  await expect(slow).rejects.toThrow();
  await vi.waitFor(() => expect(model.waiting).toBe(0), patience);
  expect((await call("leaks", { staged: true })).isError).toBe(false);
});

test("outside a repository it starts, and each call says what is wrong", async () => {
  const { call } = await connectToProgram(new Sandbox().home);
  expect(await call("leaks")).toMatchObject({ isError: true, summary: expect.stringContaining("not in a git repo") });
});

test("it ends with its input, and writes nothing for a line that is no message", async () => {
  const repo = newRepo();
  expect(await repo.cli(["mcp"], { input: 'hello\n{"a":1}\n' })).toMatchObject({ status: 0, stdout: "" });
  expect(await repo.cli(["mcp", "nowhere"])).toMatchObject({ status: 2, stdout: "" });
});
