// Calls the hub, and follows an inbox's stream.

// The hub writes every 15 seconds, so a stream that is silent for this long is broken.
const SILENCE_MS = 45_000;
const HIDDEN = Symbol("hidden");

function userOf(token) {
  try {
    const claims = atob(token.split(".")[1].replaceAll("-", "+").replaceAll("_", "/"));
    return JSON.parse(new TextDecoder().decode(Uint8Array.from(claims, (byte) => byte.charCodeAt(0)))).user_id;
  } catch {
    throw new NoToken();
  }
}

/** A hidden tab gives up its stream: over HTTP/1.1, all of a browser's tabs share six connections to the hub. */
async function untilVisible(signal) {
  while (document.hidden) {
    await new Promise((resume) => document.addEventListener("visibilitychange", resume, { once: true, signal }));
  }
}

class NoToken extends Error {}

/** The calls about one user. The token travels only in a header, where no access log has it. */
class Client {
  #hub; #token; #renew; #signal; #renewal;

  constructor(hub, token, renew, signal) {
    this.#hub = hub;
    this.#token = token;
    this.#renew = renew;
    this.#signal = signal;
  }

  async json(method, path) {
    // So that a read outlives the page that its link leaves.
    return (await this.#call(path, { method, keepalive: method === "POST", signal: this.#signal })).json();
  }

  send(method, path, body) {
    return this.#call(path, { method, headers: { "Content-Type": "application/json" }, body: JSON.stringify(body), keepalive: true });
  }

  /** Until the stream ends or the page is hidden. EventSource cannot send a header. */
  async follow(lastEventId, onOpen, onEvent) {
    const end = new AbortController();
    const listen = () => setTimeout(() => end.abort(), SILENCE_MS);
    document.addEventListener("visibilitychange", () => document.hidden && end.abort(HIDDEN), { signal: end.signal });
    let timer = listen();
    try {
      const response = await this.#call("/inbox/stream", {
        headers: { "Last-Event-ID": lastEventId },
        cache: "no-store",
        signal: AbortSignal.any([this.#signal, end.signal]),
      });
      onOpen();
      const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
      let rest = "";
      for (let chunk; !(chunk = await reader.read()).done; ) {
        clearTimeout(timer);
        timer = listen();
        const blocks = (rest + chunk.value).split("\n\n");
        rest = blocks.pop();
        for (const block of blocks) {
          const field = (name) => block.split("\n").find((line) => line.startsWith(`${name}: `))?.slice(name.length + 2);
          if (field("event")) await onEvent(field("event"), field("id"), JSON.parse(field("data")));
        }
      }
    } catch (failure) {
      if (end.signal.reason !== HIDDEN) throw failure;
    } finally {
      clearTimeout(timer);
      end.abort();
    }
  }

  async #call(path, options) {
    const send = (token) =>
      fetch(`${this.#hub}/v1/users/${encodeURIComponent(userOf(token))}${path}`, {
        ...options,
        credentials: "omit",
        headers: { ...options.headers, Authorization: `Bearer ${token}` },
      });
    let response = this.#token ? await send(this.#token) : null;
    if (!response || response.status === 401) {
      this.#renewal ??= this.#renewToken().finally(() => (this.#renewal = null));
      await this.#renewal;
      response = await send(this.#token);
    }
    if (!response.ok) {
      const retryAfterMs = 1000 * Number(response.headers.get("Retry-After"));
      throw Object.assign(new Error(`The hub answered ${response.status}`), { retryAfterMs });
    }
    return response;
  }

  async #renewToken() {
    if (!this.#renew) throw new NoToken();
    this.#token = await this.#renew();
  }

  get user() {
    return userOf(this.#token);
  }
}
