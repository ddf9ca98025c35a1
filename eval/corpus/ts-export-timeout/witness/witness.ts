import assert from "node:assert";
import { parseSettings } from "./src/settings";

assert.doesNotThrow(() => parseSettings('{"exportTimeoutSeconds": 0}'), "a timeout of 0 was refused");
