export interface Track {
  id: string;
  seconds: number;
}

export type Repeat = "off" | "all" | "one";

export interface Settings {
  /** From 0 to 100. */
  volume: number;
  muted: boolean;
  repeat: Repeat;
  rate: number;
}

export interface PlayerState extends Settings {
  queue: readonly Track[];
  /** The index of the current track; 0 when the queue is empty. */
  current: number;
  position: number;
  playing: boolean;
}

export type Action =
  | { type: "enqueue" | "playNext" | "replaceQueue"; tracks: readonly Track[] }
  | { type: "remove" | "jump"; index: number }
  | { type: "move"; from: number; to: number }
  | { type: "seek"; seconds: number }
  | { type: "setVolume"; volume: number }
  | { type: "setRate"; rate: number }
  | { type: "restore"; saved: Partial<Settings> }
  | { type: "clear" | "play" | "pause" | "next" | "previous" | "ended" | "toggleMute" | "cycleRepeat" };
