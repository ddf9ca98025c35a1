import assert from "node:assert/strict";
import { reduce } from "./src/player/reducer";
import type { PlayerState } from "./src/player/state";

const state: PlayerState = { queue: [], current: 0, position: 0, playing: false, volume: 50, muted: false, repeat: "off", rate: 1 };
const { volume } = reduce(state, { type: "restore", saved: { volume: 0 } });
assert.equal(volume, 0, `a saved volume of 0 came back as ${volume}`);
