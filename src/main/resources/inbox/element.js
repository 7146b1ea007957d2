const SCRIPT_URL = document.currentScript?.src;
const FRAGMENT_KEY = "inbox_token";

// What may have to be shown before the hub has given its words in the page's language.
const FIRST_LABELS = {
  title: "Notifications",
  loading: "Loading\u2026",
  offline: "Reconnecting\u2026",
  expired: "Your session has ended. Reload the page to see what is new.",
  failed: "That did not work. Try again.",
};

/** The token in the address, which is then removed from it and so from the history. */
function takeFragmentToken() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const token = fragment.get(FRAGMENT_KEY);
  if (token) {
    fragment.delete(FRAGMENT_KEY);
    const address = new URL(location.href);
    address.hash = fragment.toString();
    history.replaceState(history.state, "", address);
  }
  return token;
}

/** Keeps a new token for this tab and this page, or else gives the one that was kept, so that a reload still has it. */
function keptForReload(token) {
  const key = `barid ${FRAGMENT_KEY} ${location.pathname}`;
  try {
    if (token) sessionStorage.setItem(key, token);
    return token ?? sessionStorage.getItem(key);
  } catch {
    // A browser may deny storage, as in a frame of another site.
    return token;
  }
}

function define(name, component) {
  if (!customElements.get(name)) customElements.define(name, component);
}

/** What both components do: get a token and the hub's words, and start afresh when the page changes either. */
class BaridElement extends HTMLElement {
  static observedAttributes = ["token", "token-url", "hub", "lang", "service-worker", "app"];

  #getToken; #fragmentToken; #session; #starting; #ownLabels; #hubLabels;
  client;

  constructor(...styles) {
    super();
    this.attachShadow({ mode: "open" }).adoptedStyleSheets = styles;
    // A page may set these before this script has run.
    for (const name of ["getToken", "labels"].filter((name) => Object.hasOwn(this, name))) {
      const value = this[name];
      delete this[name];
      this[name] = value;
    }
  }

  set getToken(hook) {
    this.#getToken = hook;
    this.restart();
  }

  set labels(labels) {
    this.#ownLabels = labels;
    this.restart();
  }

  get labels() {
    return { ...FIRST_LABELS, ...this.#hubLabels, ...this.#ownLabels };
  }

  /** A label that takes a value is a text with {0} in it, or a function. */
  label(name, value) {
    const label = this.labels[name] ?? "";
    return typeof label === "function" ? label(value) : label.replace("{0}", () => value);
  }

  get localeQuery() {
    return `?locale=${encodeURIComponent(languageOf(this))}`;
  }

  async loadLabels() {
    const { texts, direction, color } = await this.client.json("GET", `/inbox/texts${this.localeQuery}`);
    this.#hubLabels = texts;
    // Through the style object, which a page's content security policy allows.
    if (color) this.style.setProperty("--brand", color);
    if (direction === "rtl") this.style.direction = direction;
    else this.style.removeProperty("direction");
  }

  connectedCallback() {
    this.restart();
  }

  disconnectedCallback() {
    this.#session?.abort();
  }

  attributeChangedCallback(name, before, now) {
    if (before !== now) this.restart();
  }

  /** Once for all the changes that a script makes together. */
  restart() {
    this.#session?.abort();
    this.#starting ??= Promise.resolve().then(() => {
      this.#starting = null;
      if (this.isConnected) this.#connect();
    });
  }

  #connect() {
    this.#session = new AbortController();
    const { signal } = this.#session;
    const renew = this.#getToken ?? (this.hasAttribute("token-url") ? () => this.#fetchToken() : null);
    if (this.hasAttribute("token-fragment")) {
      const token = takeFragmentToken();
      // A site that gives tokens knows who is logged in after a reload, and that may be someone else.
      this.#fragmentToken = (renew ? token : keptForReload(token)) ?? this.#fragmentToken;
      addEventListener("hashchange", () => location.hash.includes(`${FRAGMENT_KEY}=`) && this.restart(), { signal });
    }
    const hub = (this.getAttribute("hub") ?? new URL("..", SCRIPT_URL ?? location.origin).href).replace(/\/$/, "");
    this.client = new Client(hub, this.getAttribute("token") ?? this.#fragmentToken, renew, signal);
    this.start(signal);
  }

  async #fetchToken() {
    const response = await fetch(this.getAttribute("token-url"), { method: "POST" });
    if ([401, 403].includes(response.status)) throw new NoToken();
    if (!response.ok) throw new Error(`The token's URL answered ${response.status}`);
    return (await response.json()).token;
  }
}
