import assert from "node:assert/strict";
import { PlayQueue } from "./player/queue.mjs";

const queue = new PlayQueue({ track: (id) => ({ albumId: id[0], seconds: 60 }) });
queue.append(["a1", "b1", "a2", "b2"]);
queue.jumpTo(1);
assert.equal(queue.secondsLeft(), 180);
queue.removeAlbum("a");
assert.deepEqual(queue.snapshot(), { trackIds: ["b1", "b2"], position: 0, repeat: "off" });
