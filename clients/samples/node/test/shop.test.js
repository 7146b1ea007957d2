import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { createShop } from "../shop.js";
import { eventually, Hub } from "./hub.js";

test("the shop sends, reads, verifies a callback and switches a setting", async (context) => {
  const hub = new Hub();
  context.after(() => hub.stop());
  await hub.start();
  const heard = [];
  const onDelivery = (change) => heard.push(change.notification_id);
  const shop = createShop({ url: hub.url, apiKey: hub.apiKey, callbackSecret: hub.callbackSecret, onDelivery });
  context.after(() => shop.close().closeAllConnections());
  await once(shop.listen(0, "127.0.0.1"), "listening");
  const call = (path, body, headers) =>
    fetch(`http://127.0.0.1:${shop.address().port}${path}`, { method: body ? "POST" : "GET", body, headers });
  const page = async (path, body) => (await call(path, body)).text();

  const id = await page("/notes?user=sam&phone=07400100001", "Packed");
  await eventually(async () => (await page(`/notes?id=${id}`)) === "DELIVERED");
  assert.deepEqual(await hub.textsTo("+447400100001"), ["Packed"]);

  const callback = await eventually(() => hub.callbacks[0]);
  const signed = Object.entries(callback.headers).filter(([name]) => name.startsWith("webhook-"));
  assert.equal((await call("/barid", "{}", signed)).status, 400);
  assert.equal((await call("/barid", callback.body, signed)).status, 200);
  assert.deepEqual(heard, [id]);

  assert.match(await page("/settings?user=sam"), /Notes by sms: on/);
  assert.match(await page("/settings?user=sam", "change=note+sms+false"), /Notes by sms: off/);
});
