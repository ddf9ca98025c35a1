import { clamp, hasIndex } from "./ranges";
import type { PlayerState } from "./state";

/** Past this point, "previous" restarts the track instead of leaving it. */
const RESTART_AFTER_SECONDS = 3;

function cue(state: PlayerState, index: number): PlayerState {
  return { ...state, current: index, position: 0 };
}

export function rewindAndStop(state: PlayerState): PlayerState {
  return pause(cue(state, 0));
}

export function play(state: PlayerState): PlayerState {
  return state.queue.length === 0 ? state : { ...state, playing: true };
}

export function pause(state: PlayerState): PlayerState {
  return { ...state, playing: false };
}

export function jump(state: PlayerState, index: number): PlayerState {
  return hasIndex(state.queue, index) ? play(cue(state, index)) : state;
}

export function seek(state: PlayerState, seconds: number): PlayerState {
  if (state.queue.length === 0) return state;
  const track = state.queue[state.current];
  return { ...state, position: clamp(seconds, { min: 0, max: track.seconds }) };
}

export function next(state: PlayerState): PlayerState {
  if (hasIndex(state.queue, state.current + 1)) return cue(state, state.current + 1);
  return state.repeat === "all" ? cue(state, 0) : rewindAndStop(state);
}

export function previous(state: PlayerState): PlayerState {
  if (state.position > RESTART_AFTER_SECONDS) return cue(state, state.current);
  if (state.current > 0) return cue(state, state.current - 1);
  const wraps = state.repeat === "all" && state.queue.length > 0;
  return cue(state, wraps ? state.queue.length - 1 : 0);
}

export function ended(state: PlayerState): PlayerState {
  return state.repeat === "one" ? cue(state, state.current) : next(state);
}
