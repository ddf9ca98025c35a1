// The SDK's real client, connected to the server in this process or to the built program.
import { Client, InMemoryTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { onTestFinished } from "vitest";
import type { Report } from "../../src/findings/report.ts";
import { createServer } from "../../src/mcp/server.ts";
import { CLI, type Place } from "../support/sandbox.ts";

type CallOptions = Parameters<Client["callTool"]>[1];

export async function connect(place: Place) {
  const [near, far] = InMemoryTransport.createLinkedPair();
  await createServer({ cwd: place.dir, env: place.box.env }).connect(far);
  return open(near);
}

export function connectToProgram(place: Place, args: string[] = [], env = {}, options = {}) {
  const program = { command: process.execPath, args: [CLI, "mcp", ...args], cwd: place.dir };
  const environment = { ...place.box.env, ...env } as Record<string, string>;
  return open(new StdioClientTransport({ ...program, env: environment, stderr: "ignore" }), options);
}

async function open(transport: Parameters<Client["connect"]>[0], options = {}) {
  const client = new Client({ name: "test", version: "1" }, options);
  const protocolErrors: Error[] = [];
  client.onerror = (error) => protocolErrors.push(error);
  await client.connect(transport);
  onTestFinished(() => client.close());
  // Once it has the list, the client checks each result against the tool's output schema.
  const { tools } = await client.listTools();

  async function call(name: string, args: Record<string, unknown> = {}, callOptions?: CallOptions) {
    const result = await client.callTool({ name, arguments: args }, callOptions);
    const [summary = "", details = ""] = result.content.map((block) => (block.type === "text" ? block.text : ""));
    const data = result.structuredContent as Report & { passed?: boolean };
    return { summary, details, data, isError: result.isError, everything: JSON.stringify(result) };
  }
  return { client, tools, call, protocolErrors };
}
