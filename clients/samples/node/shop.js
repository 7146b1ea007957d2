// A shop that sends a note, reads its status, shows a settings screen and takes callbacks.
// It has no login. A real application takes the user from its session.
import { BaridClient, CallbackVerifier, InvalidCallbackError } from "@barid/client";
import { createServer } from "node:http";
import { buffer, text } from "node:stream/consumers";

const escape = (value) => value.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

export function createShop({ url, apiKey, callbackSecret, onDelivery }) {
  const barid = new BaridClient({ url, apiKey });
  const verifier = new CallbackVerifier(callbackSecret);

  const routes = {
    async "POST /notes"(query, request) {
      const recipients = [{ user_id: query.get("user"), phone: query.get("phone") }];
      const sent = await barid.send({ notification_type: "note", template_params: { text: await text(request) }, recipients });
      return sent.notification_id;
    },
    async "GET /notes"(query) {
      const { data } = await barid.get("/v1/notifications/{id}/deliveries", { path: { id: query.get("id") } });
      return data[0].state;
    },
    async "GET /settings"(query) {
      const { data } = await barid.get("/v1/users/{id}/preferences/effective", { path: { id: query.get("user") } });
      const toggles = data.flatMap(({ notification_type, title, channels }) =>
        Object.entries(channels).map(
          ([channel, { enabled, locked }]) =>
            `<p>${escape(title ?? notification_type)} by ${channel}: ${enabled ? "on" : "off"} <button name="change"` +
            ` value="${escape(notification_type)} ${channel} ${!enabled}"${locked ? " disabled" : ""}>Switch</button>`,
        ),
      );
      return `<form method="post">${toggles.join("")}</form>`;
    },
    async "POST /settings"(query, request) {
      const [notification_type, channel, enabled] = new URLSearchParams(await text(request)).get("change").split(" ");
      const changes = [{ notification_type, channel, enabled: enabled === "true" }];
      await barid.patch("/v1/users/{id}/preferences", { path: { id: query.get("user") }, body: { changes } });
      return routes["GET /settings"](query);
    },
    async "POST /barid"(query, request) {
      const event = verifier.verify(request.headers, await buffer(request));
      if (event.kind === "delivery") onDelivery(event.data);
    },
  };

  return createServer(async (request, response) => {
    const [path, query] = request.url.split("?");
    const route = routes[`${request.method} ${path}`];
    try {
      const page = await route?.(new URLSearchParams(query), request);
      response.writeHead(route ? 200 : 404, { "Content-Type": "text/html; charset=utf-8" }).end(page);
    } catch (error) {
      const forged = error instanceof InvalidCallbackError;
      if (!forged) console.error(error);
      response.writeHead(forged ? 400 : 500).end();
    }
  });
}
