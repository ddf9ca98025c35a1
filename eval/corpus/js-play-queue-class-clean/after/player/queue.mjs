const REPEAT_MODES = ["off", "all", "one"];

export class PlayQueue {
  constructor(library) {
    this.library = library;
    this.trackIds = [];
    this.position = 0;
    this.repeat = "off";
    this.listeners = [];
  }

  subscribe(listener) {
    this.listeners = [...this.listeners, listener];
    return () => {
      this.listeners = this.listeners.filter((other) => other !== listener);
    };
  }

  notify() {
    const state = this.snapshot();
    for (const listener of this.listeners) {
      listener(state);
    }
  }

  snapshot() {
    return {
      trackIds: [...this.trackIds],
      position: this.position,
      repeat: this.repeat,
    };
  }

  current() {
    if (this.position >= this.trackIds.length) {
      return null;
    }
    return this.library.track(this.trackIds[this.position]);
  }

  checkIndex(index) {
    if (!Number.isInteger(index) || index < 0 || index >= this.trackIds.length) {
      throw new RangeError(`No track at position ${index}`);
    }
  }

  append(trackIds) {
    this.trackIds = this.trackIds.concat(trackIds);
    this.notify();
  }

  playNext(trackId) {
    this.trackIds.splice(this.position + 1, 0, trackId);
    this.notify();
  }

  jumpTo(index) {
    this.checkIndex(index);
    this.position = index;
    this.notify();
  }

  skip() {
    const next = this.position + 1;
    if (next >= this.trackIds.length && this.repeat === "all") {
      this.position = 0;
    } else {
      this.position = Math.min(next, this.trackIds.length);
    }
    this.notify();
  }

  back() {
    if (this.position > 0) {
      this.position -= 1;
    } else if (this.repeat === "all" && this.trackIds.length > 0) {
      this.position = this.trackIds.length - 1;
    }
    this.notify();
  }

  trackEnded() {
    if (this.repeat === "one") {
      this.notify();
    } else {
      this.skip();
    }
  }

  cycleRepeat() {
    const next = REPEAT_MODES.indexOf(this.repeat) + 1;
    this.repeat = REPEAT_MODES[next % REPEAT_MODES.length];
    this.notify();
  }

  removeAt(index) {
    this.checkIndex(index);
    this.trackIds.splice(index, 1);
    if (index < this.position) {
      this.position -= 1;
    }
    this.notify();
  }

  removeAlbum(albumId) {
    const stays = (trackId) => {
      return this.library.track(trackId).albumId !== albumId;
    };
    this.position = this.trackIds.slice(0, this.position).filter(stays).length;
    this.trackIds = this.trackIds.filter(stays);
    this.notify();
  }

  move(from, to) {
    this.checkIndex(from);
    this.checkIndex(to);
    const [moved] = this.trackIds.splice(from, 1);
    this.trackIds.splice(to, 0, moved);
    if (from === this.position) {
      this.position = to;
    } else if (from < this.position && to >= this.position) {
      this.position -= 1;
    } else if (from > this.position && to <= this.position) {
      this.position += 1;
    }
    this.notify();
  }

  shuffleUpcoming(random = Math.random) {
    const first = this.position + 1;
    for (let last = this.trackIds.length - 1; last > first; last--) {
      const other = first + Math.floor(random() * (last - first + 1));
      [this.trackIds[last], this.trackIds[other]] = [this.trackIds[other], this.trackIds[last]];
    }
    this.notify();
  }

  secondsLeft() {
    const remaining = this.trackIds.slice(this.position);
    return remaining.reduce((seconds, trackId) => {
      return seconds + this.library.track(trackId).seconds;
    }, 0);
  }

  upcoming(count) {
    const first = this.position + 1;
    return this.trackIds.slice(first, first + count).map((trackId) => {
      return this.library.track(trackId);
    });
  }

  clearPlayed() {
    this.trackIds = this.trackIds.slice(this.position);
    this.position = 0;
    this.notify();
  }

  clear() {
    this.trackIds = [];
    this.position = 0;
    this.notify();
  }
}
