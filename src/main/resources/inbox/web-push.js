/** This browser's push subscription, through the site's service worker. */
class WebPush {
  static supported = "serviceWorker" in navigator && "PushManager" in window && "Notification" in window;

  #client; #workerUrl; #app; #publicKey; #subscription;
  /** Null until the hub has given its key. False also if the subscription is another user's. */
  on = null;

  constructor(client, workerUrl, app) {
    this.#client = client;
    this.#workerUrl = new URL(workerUrl, document.baseURI).href;
    this.#app = app;
  }

  /** Registers nothing and asks the user nothing. */
  async load() {
    const hub = await this.#client.json("GET", this.#app ? `/inbox/push?app=${encodeURIComponent(this.#app)}` : "/inbox/push");
    this.#publicKey = hub.public_key;
    const subscription = await this.#current();
    this.on = !!subscription && hub.endpoint_hashes.includes(await sha256(subscription.endpoint));
  }

  async turnOn() {
    // Safari asks only during the click itself, so nothing may be awaited before this.
    if ((await Notification.requestPermission()) !== "granted") return;
    const registration = (await this.#registration()) ?? (await navigator.serviceWorker.register(this.#workerUrl));
    await untilActive(registration);
    // An earlier subscription may be another user's, dead, or made for another key.
    await (await this.#current())?.unsubscribe();
    this.#subscription = await registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: this.#publicKey });
    const { endpoint, keys } = this.#subscription.toJSON();
    await this.#client.send("POST", "/inbox/push/subscribe", { endpoint, keys, app: this.#app });
    await this.load();
  }

  /** The browser's side comes first, as it ends the pushes even if the token has expired. */
  async turnOff() {
    const subscription = await this.#current();
    await subscription?.unsubscribe();
    this.#subscription = null;
    this.on &&= false;
    if (subscription) await this.#client.send("POST", "/inbox/push/unsubscribe", { endpoint: subscription.endpoint });
  }

  async #current() {
    return (await (await this.#registration())?.pushManager.getSubscription()) ?? this.#subscription;
  }

  /** A worker that the site has registered itself keeps its scope and options. */
  async #registration() {
    const all = await navigator.serviceWorker.getRegistrations();
    return all.find((one) => (one.active ?? one.waiting ?? one.installing)?.scriptURL === this.#workerUrl);
  }
}

async function untilActive(registration) {
  while (!registration.active) {
    const worker = registration.installing ?? registration.waiting;
    if (!worker || worker.state === "redundant") throw new Error("The service worker could not be installed");
    await new Promise((resume) => worker.addEventListener("statechange", resume, { once: true }));
  }
}

async function sha256(text) {
  const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return Array.from(new Uint8Array(hash), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
