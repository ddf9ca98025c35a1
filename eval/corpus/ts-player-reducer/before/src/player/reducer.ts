import type { Action, PlayerState } from "./state";

export function reduce(state: PlayerState, action: Action): PlayerState {
  switch (action.type) {
    case "enqueue": {
      return { ...state, queue: [...state.queue, ...action.tracks] };
    }
    case "playNext": {
      const queue = [...state.queue];
      queue.splice(state.current + 1, 0, ...action.tracks);
      return { ...state, queue };
    }
    case "replaceQueue": {
      return {
        ...state,
        queue: action.tracks,
        current: 0,
        position: 0,
        playing: action.tracks.length > 0,
      };
    }
    case "clear": {
      return { ...state, queue: [], current: 0, position: 0, playing: false };
    }
    case "remove": {
      if (action.index < 0 || action.index >= state.queue.length) {
        return state;
      }
      const queue = state.queue.filter((_, index) => index !== action.index);
      if (action.index < state.current) {
        return { ...state, queue, current: state.current - 1 };
      }
      if (action.index > state.current) {
        return { ...state, queue };
      }
      if (state.current < queue.length) {
        return { ...state, queue, position: 0 };
      }
      return { ...state, queue, current: 0, position: 0, playing: false };
    }
    case "move": {
      if (action.from < 0 || action.from >= state.queue.length) {
        return state;
      }
      if (action.to < 0 || action.to >= state.queue.length) {
        return state;
      }
      const queue = [...state.queue];
      const [track] = queue.splice(action.from, 1);
      queue.splice(action.to, 0, track);
      let current = state.current;
      if (action.from === current) {
        current = action.to;
      } else if (action.from < current && action.to >= current) {
        current -= 1;
      } else if (action.from > current && action.to <= current) {
        current += 1;
      }
      return { ...state, queue, current };
    }
    case "play": {
      if (state.queue.length === 0) {
        return state;
      }
      return { ...state, playing: true };
    }
    case "pause": {
      return { ...state, playing: false };
    }
    case "jump": {
      if (action.index < 0 || action.index >= state.queue.length) {
        return state;
      }
      return { ...state, current: action.index, position: 0, playing: true };
    }
    case "seek": {
      if (state.queue.length === 0) {
        return state;
      }
      const length = state.queue[state.current].seconds;
      return { ...state, position: Math.min(Math.max(action.seconds, 0), length) };
    }
    case "next": {
      if (state.current + 1 < state.queue.length) {
        return { ...state, current: state.current + 1, position: 0 };
      }
      if (state.repeat === "all") {
        return { ...state, current: 0, position: 0 };
      }
      return { ...state, current: 0, position: 0, playing: false };
    }
    case "previous": {
      // A few seconds in, the button restarts the track.
      if (state.position > 3) {
        return { ...state, position: 0 };
      }
      if (state.current > 0) {
        return { ...state, current: state.current - 1, position: 0 };
      }
      if (state.repeat === "all" && state.queue.length > 0) {
        return { ...state, current: state.queue.length - 1, position: 0 };
      }
      return { ...state, position: 0 };
    }
    case "ended": {
      if (state.repeat === "one") {
        return { ...state, position: 0 };
      }
      return reduce(state, { type: "next" });
    }
    case "setVolume": {
      const volume = Math.min(Math.max(action.volume, 0), 100);
      return { ...state, volume, muted: volume > 0 ? false : state.muted };
    }
    case "toggleMute": {
      return { ...state, muted: !state.muted };
    }
    case "setRate": {
      return { ...state, rate: Math.min(Math.max(action.rate, 0.5), 3) };
    }
    case "cycleRepeat": {
      if (state.repeat === "off") {
        return { ...state, repeat: "all" };
      }
      if (state.repeat === "all") {
        return { ...state, repeat: "one" };
      }
      return { ...state, repeat: "off" };
    }
    case "restore": {
      return {
        ...state,
        volume: Math.min(Math.max(action.saved.volume ?? 80, 0), 100),
        muted: action.saved.muted ?? false,
        repeat: action.saved.repeat ?? "off",
        rate: Math.min(Math.max(action.saved.rate ?? 1, 0.5), 3),
      };
    }
  }
}
