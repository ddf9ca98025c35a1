// Each service's wire format, and what the real one is documented or reported to reject.
import type { ApiName } from "../../src/config/provider-names.ts";
import { anthropic } from "./wires/anthropic.ts";
import { gemini } from "./wires/gemini.ts";
import { ollama } from "./wires/ollama.ts";
import { CHAT_WIRES } from "./wires/openai.ts";
import type { Wire } from "./wires/wire.ts";

export { RESPONSES } from "./wires/openai.ts";
export { type Answer, eventStream, type HttpAnswer, UNKNOWN_MODEL } from "./wires/wire.ts";

export const WIRES: Record<ApiName, Wire> = { anthropic, gemini, ollama, ...CHAT_WIRES };
