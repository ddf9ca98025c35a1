// Hands a client the review's tools as an MCP server. The tools run in this process, which masks, counts and records
// each call. What the client starts is only a relay between its stdio and a socket.
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import net from "node:net";
import path from "node:path";
import { Server } from "@modelcontextprotocol/server";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { VERSION } from "../../support/version.ts";
import type { Tools } from "../provider.ts";
import type { ToolServer } from "./client.ts";

const NAME = "commitbrief";
const RELAY = `const socket = require("node:net").connect(process.argv[2]);
process.stdin.pipe(socket).pipe(process.stdout);
socket.on("close", () => process.stdin.destroy());
`;

/** The socket lies in `folder`, which only the user may enter. */
export async function serveTools(tools: Tools, folder: string): Promise<ToolServer & { close(): void }> {
  const address = path.join(process.platform === "win32" ? "\\\\?\\pipe" : "", folder, "tools");
  const listener = net.createServer((socket) => {
    // A client that is ended breaks the connection.
    socket.on("error", () => {});
    serveStdio(() => createServer(tools), { transport: new StdioServerTransport(socket, socket) });
  });
  await once(listener.listen(address), "listening");
  const relay = path.join(folder, "relay.cjs");
  writeFileSync(relay, RELAY);
  return {
    name: NAME,
    command: process.execPath,
    args: [relay, address],
    tools: tools.definitions.map(({ name }) => name),
    close: () => listener.close(),
  };
}

/** The low-level server, since the tools check their own arguments. */
function createServer({ definitions, run }: Tools): Server {
  const server = new Server({ name: NAME, version: VERSION }, { capabilities: { tools: {} } });
  server.setRequestHandler("tools/list", () => ({
    tools: definitions.map(({ name, description, parameters }) => ({
      name,
      description,
      inputSchema: { ...parameters, type: "object" as const },
      annotations: { readOnlyHint: true, openWorldHint: false },
    })),
  }));
  server.setRequestHandler("tools/call", async ({ params }) => {
    const { text, isError } = await run({ name: params.name, args: params.arguments });
    return { content: [{ type: "text", text }], isError };
  });
  return server;
}
