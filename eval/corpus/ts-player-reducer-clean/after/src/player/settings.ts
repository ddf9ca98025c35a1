import { clamp, type Range } from "./ranges";
import type { PlayerState, Repeat, Settings } from "./state";

const VOLUME: Range = { min: 0, max: 100 };
const RATE: Range = { min: 0.5, max: 3 };
const DEFAULTS: Settings = { volume: 80, muted: false, repeat: "off", rate: 1 };
const NEXT_REPEAT: Record<Repeat, Repeat> = { off: "all", all: "one", one: "off" };

/** Turning the sound up also unmutes it. */
export function setVolume(state: PlayerState, wanted: number): PlayerState {
  const volume = clamp(wanted, VOLUME);
  return { ...state, volume, muted: volume > 0 ? false : state.muted };
}

export function toggleMute(state: PlayerState): PlayerState {
  return { ...state, muted: !state.muted };
}

export function setRate(state: PlayerState, rate: number): PlayerState {
  return { ...state, rate: clamp(rate, RATE) };
}

export function cycleRepeat(state: PlayerState): PlayerState {
  return { ...state, repeat: NEXT_REPEAT[state.repeat] };
}

export function restore(state: PlayerState, saved: Partial<Settings>): PlayerState {
  return {
    ...state,
    volume: clamp(saved.volume ?? DEFAULTS.volume, VOLUME),
    muted: saved.muted ?? DEFAULTS.muted,
    repeat: saved.repeat ?? DEFAULTS.repeat,
    rate: clamp(saved.rate ?? DEFAULTS.rate, RATE),
  };
}
