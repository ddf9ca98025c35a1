import * as queue from "./queue";
import * as settings from "./settings";
import type { Action, PlayerState } from "./state";
import * as transport from "./transport";

export function reduce(state: PlayerState, action: Action): PlayerState {
  switch (action.type) {
    case "enqueue":
      return queue.append(state, action.tracks);
    case "playNext":
      return queue.insertNext(state, action.tracks);
    case "replaceQueue":
      return queue.replace(state, action.tracks);
    case "clear":
      return queue.replace(state, []);
    case "remove":
      return queue.remove(state, action.index);
    case "move":
      return queue.move(state, action.from, action.to);
    case "play":
      return transport.play(state);
    case "pause":
      return transport.pause(state);
    case "jump":
      return transport.jump(state, action.index);
    case "seek":
      return transport.seek(state, action.seconds);
    case "next":
      return transport.next(state);
    case "previous":
      return transport.previous(state);
    case "ended":
      return transport.ended(state);
    case "setVolume":
      return settings.setVolume(state, action.volume);
    case "toggleMute":
      return settings.toggleMute(state);
    case "setRate":
      return settings.setRate(state, action.rate);
    case "cycleRepeat":
      return settings.cycleRepeat(state);
    case "restore":
      return settings.restore(state, action.saved);
  }
}
