import assert from "node:assert/strict";
import { GatewayDown, SmsSender } from "./src/notify/sms";

new SmsSender({ send: () => Promise.reject(new GatewayDown()) }, { send: async () => "standby-1" })
  .send("+10000000", "Your table is ready")
  .catch(() => undefined)
  .then((id) => assert.equal(id, "standby-1", "the standby gateway was not tried"));
