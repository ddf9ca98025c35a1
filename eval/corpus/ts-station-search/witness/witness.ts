import assert from "node:assert/strict";
import { Subject } from "rxjs";
import { stationSuggestions } from "./src/journey/station-suggestions";

const typed = new Subject<string>();
const replies: Record<string, Subject<string[]>> = { no: new Subject(), nor: new Subject() };
let shown: string[] = [];
stationSuggestions(typed, { search: (prefix) => replies[prefix] }).subscribe((list) => (shown = list));
typed.next("no");
typed.next("nor");
replies.nor.next(["North Quay"]);
replies.no.next(["Nook Lane"]);
assert.deepEqual(shown, ["North Quay"], "the box shows suggestions for an earlier query");
