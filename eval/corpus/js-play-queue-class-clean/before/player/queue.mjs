var REPEAT_MODES = ["off", "all", "one"];

export function PlayQueue(library) {
  this.library = library;
  this.trackIds = [];
  this.position = 0;
  this.repeat = "off";
  this.listeners = [];
}

PlayQueue.prototype.subscribe = function (listener) {
  var self = this;
  this.listeners = this.listeners.concat([listener]);
  return function () {
    self.listeners = self.listeners.filter(function (other) {
      return other !== listener;
    });
  };
};

PlayQueue.prototype.notify = function () {
  var state = this.snapshot();
  this.listeners.forEach(function (listener) {
    listener(state);
  });
};

PlayQueue.prototype.snapshot = function () {
  return {
    trackIds: this.trackIds.slice(),
    position: this.position,
    repeat: this.repeat,
  };
};

PlayQueue.prototype.current = function () {
  if (this.position >= this.trackIds.length) {
    return null;
  }
  return this.library.track(this.trackIds[this.position]);
};

PlayQueue.prototype.checkIndex = function (index) {
  if (!Number.isInteger(index) || index < 0 || index >= this.trackIds.length) {
    throw new RangeError("No track at position " + index);
  }
};

PlayQueue.prototype.append = function (trackIds) {
  this.trackIds = this.trackIds.concat(trackIds);
  this.notify();
};

PlayQueue.prototype.playNext = function (trackId) {
  this.trackIds.splice(this.position + 1, 0, trackId);
  this.notify();
};

PlayQueue.prototype.jumpTo = function (index) {
  this.checkIndex(index);
  this.position = index;
  this.notify();
};

PlayQueue.prototype.skip = function () {
  var next = this.position + 1;
  if (next >= this.trackIds.length && this.repeat === "all") {
    this.position = 0;
  } else {
    this.position = Math.min(next, this.trackIds.length);
  }
  this.notify();
};

PlayQueue.prototype.back = function () {
  if (this.position > 0) {
    this.position -= 1;
  } else if (this.repeat === "all" && this.trackIds.length > 0) {
    this.position = this.trackIds.length - 1;
  }
  this.notify();
};

PlayQueue.prototype.trackEnded = function () {
  if (this.repeat === "one") {
    this.notify();
  } else {
    this.skip();
  }
};

PlayQueue.prototype.cycleRepeat = function () {
  var next = REPEAT_MODES.indexOf(this.repeat) + 1;
  this.repeat = REPEAT_MODES[next % REPEAT_MODES.length];
  this.notify();
};

PlayQueue.prototype.removeAt = function (index) {
  this.checkIndex(index);
  this.trackIds.splice(index, 1);
  if (index < this.position) {
    this.position -= 1;
  }
  this.notify();
};

PlayQueue.prototype.removeAlbum = function (albumId) {
  var self = this;
  var stays = function (trackId) {
    return self.library.track(trackId).albumId !== albumId;
  };
  this.position = this.trackIds.slice(0, this.position).filter(stays).length;
  this.trackIds = this.trackIds.filter(stays);
  this.notify();
};

PlayQueue.prototype.move = function (from, to) {
  this.checkIndex(from);
  this.checkIndex(to);
  var moved = this.trackIds.splice(from, 1)[0];
  this.trackIds.splice(to, 0, moved);
  if (from === this.position) {
    this.position = to;
  } else if (from < this.position && to >= this.position) {
    this.position -= 1;
  } else if (from > this.position && to <= this.position) {
    this.position += 1;
  }
  this.notify();
};

PlayQueue.prototype.shuffleUpcoming = function (random) {
  if (random === undefined) random = Math.random;
  var first = this.position + 1;
  for (var last = this.trackIds.length - 1; last > first; last--) {
    var other = first + Math.floor(random() * (last - first + 1));
    var held = this.trackIds[last];
    this.trackIds[last] = this.trackIds[other];
    this.trackIds[other] = held;
  }
  this.notify();
};

PlayQueue.prototype.secondsLeft = function () {
  var self = this;
  var remaining = this.trackIds.slice(this.position);
  return remaining.reduce(function (seconds, trackId) {
    return seconds + self.library.track(trackId).seconds;
  }, 0);
};

PlayQueue.prototype.upcoming = function (count) {
  var self = this;
  var first = this.position + 1;
  return this.trackIds.slice(first, first + count).map(function (trackId) {
    return self.library.track(trackId);
  });
};

PlayQueue.prototype.clearPlayed = function () {
  this.trackIds = this.trackIds.slice(this.position);
  this.position = 0;
  this.notify();
};

PlayQueue.prototype.clear = function () {
  this.trackIds = [];
  this.position = 0;
  this.notify();
};
