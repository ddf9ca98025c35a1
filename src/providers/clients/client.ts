// What each coding client's file provides: how to start it for one prompt, and how to read what it printed.
import { parseJson } from "../../support/records.ts";
import type { Written } from "../../support/run-child.ts";
import type { Environment } from "../../support/search-path.ts";
import type { Prompt, Reply } from "../provider.ts";

export interface Client {
  command(job: Job): Command;
  read(written: Written): Reply | Complaint;
}

export interface Job {
  prompt: Prompt;
  /** Undefined leaves the choice to the client. */
  model: string | undefined;
  /** The one MCP server to start, when the prompt has tools. */
  toolServer: ToolServer | undefined;
  /** Writes a file beside the working folder, and returns its path. Long text cannot be an argument on Windows. */
  write(name: string, content: string): string;
}

export interface ToolServer {
  name: string;
  command: string;
  args: string[];
  tools: string[];
}

export interface Command {
  args: string[];
  input: string;
  env?: Environment;
}

/** A failure in the client's own words, which may be none. */
export interface Complaint {
  complaint: string | undefined;
}

/** The client's working folder, as `Job.write` names it. */
export const WORKING_FOLDER = "work";

/** The JSON object that ends the text. A client, or a wrapper around it, may print notices first. */
export function jsonIn<Shape>(text: string): Shape | undefined {
  const start = text.search(/^\{/m);
  return start === -1 ? undefined : (parseJson(text.slice(start)) as Shape | undefined);
}
