import { hasIndex } from "./ranges";
import type { PlayerState, Track } from "./state";
import { rewindAndStop } from "./transport";

export function append(state: PlayerState, tracks: readonly Track[]): PlayerState {
  return { ...state, queue: [...state.queue, ...tracks] };
}

export function insertNext(state: PlayerState, tracks: readonly Track[]): PlayerState {
  const played = state.queue.slice(0, state.current + 1);
  const upcoming = state.queue.slice(state.current + 1);
  return { ...state, queue: [...played, ...tracks, ...upcoming] };
}

export function replace(state: PlayerState, tracks: readonly Track[]): PlayerState {
  return { ...state, queue: tracks, current: 0, position: 0, playing: tracks.length > 0 };
}

export function remove(state: PlayerState, index: number): PlayerState {
  if (!hasIndex(state.queue, index)) return state;
  const shorter = { ...state, queue: state.queue.filter((_, at) => at !== index) };
  if (index < state.current) return { ...shorter, current: state.current - 1 };
  if (index > state.current) return shorter;
  // The current track went, so the one after it takes its place.
  return hasIndex(shorter.queue, state.current) ? { ...shorter, position: 0 } : rewindAndStop(shorter);
}

export function move(state: PlayerState, from: number, to: number): PlayerState {
  if (!hasIndex(state.queue, from) || !hasIndex(state.queue, to)) return state;
  const queue = [...state.queue];
  const [track] = queue.splice(from, 1);
  queue.splice(to, 0, track);
  return { ...state, queue, current: indexAfterMove(state.current, from, to) };
}

function indexAfterMove(index: number, from: number, to: number): number {
  if (from === index) return to;
  if (from < index && to >= index) return index - 1;
  if (from > index && to <= index) return index + 1;
  return index;
}
