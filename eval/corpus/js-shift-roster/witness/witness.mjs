import assert from "node:assert";
import { join } from "./src/onboarding.mjs";
import { Roster } from "./src/roster.mjs";

const [roster, sent] = [new Roster(), []];
roster.add({ id: 1, name: "A", email: "a@example.com", grade: 2 });
join(roster, { send: (to) => sent.push(to) }, { id: 2, name: "B", email: "b@example.com", grade: 7 });
assert.equal(sent[0], "b@example.com", "the wrong person was welcomed");
