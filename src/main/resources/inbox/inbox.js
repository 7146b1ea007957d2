const PAGE = 20;
const LONGEST_WAIT_MS = 30_000;

const VIEWS = [
  { label: "inbox", empty: "empty", query: "archived=false", holds: (message) => !message.archived },
  { label: "unreadOnly", empty: "empty", query: "unread=true", holds: (message) => !message.archived && !message.read_at },
  { label: "archived", empty: "emptyArchive", query: "archived=true", holds: (message) => message.archived },
];

/** <barid-inbox>, a bell and the list behind it. See docs/inbox.md. */
class BaridInbox extends BaridElement {
  #parts; #push; #switching;
  #messages = new Map();
  #view = VIEWS[0];
  #loaded = false;
  #nextCursor = null;
  #lastEventId = null;
  #user = null;
  #unread = 0;
  #notice = "";
  // Lists and events are applied in turn, so that a slow list cannot undo a later event.
  #turn = Promise.resolve();

  constructor() {
    super(STYLE);
    this.addEventListener("keydown", (event) => {
      if (event.key === "Escape" && !this.#parts.panel.hidden) {
        this.#show(false);
        this.#parts.bell.focus();
      }
    });
    this.addEventListener("focusout", (event) => event.relatedTarget && this.#show(false));
  }

  /** For a page to await before its user logs out. */
  async turnOffPush() {
    await this.#push?.turnOff().finally(() => this.#render());
  }

  start(signal) {
    const worker = this.getAttribute("service-worker");
    this.#push = worker && WebPush.supported ? new WebPush(this.client, worker, this.getAttribute("app")) : null;
    this.#messages.clear();
    this.#loaded = false;
    this.#lastEventId = this.#nextCursor = null;
    this.#unread = 0;
    this.#notice = "";
    this.#build(this.#parts ? !this.#parts.panel.hidden : this.hasAttribute("open"));
    document.addEventListener("pointerdown", (event) => event.composedPath().includes(this) || this.#show(false), { signal });
    addEventListener("resize", () => this.#keepOnScreen(), { signal });
    this.#stayConnected(this.client, signal);
  }

  async #stayConnected(client, signal) {
    let failures = 0;
    const onOpen = () => {
      // A hook may answer for whoever has logged in since.
      if (client.user !== this.#user) this.restart();
      failures = 0;
      this.#say("");
      // The control stays hidden if this fails, as it does for a tenant with no account for web push.
      if (!this.#switching) this.#push?.load().then(() => this.#render(), () => {});
    };
    while (!signal.aborted) {
      let leastWait = 0;
      try {
        if (this.#lastEventId === null) await this.#inTurn(() => this.loadLabels().then(() => this.#reload()));
        await untilVisible(signal);
        await client.follow(this.#lastEventId, onOpen, (name, id, data) =>
          this.#inTurn(() => signal.aborted || this.#apply(name, id, data)),
        );
      } catch (failure) {
        if (signal.aborted) return;
        if (failure instanceof NoToken) return this.#say(this.labels.expired);
        failures++;
        leastWait = failure.retryAfterMs ?? 0;
        this.#say(this.labels.offline);
      }
      // At random, or all the clients of a node that stopped would come back together.
      const wait = leastWait + Math.random() * Math.min(LONGEST_WAIT_MS, 1000 * 2 ** failures);
      await new Promise((resume) => setTimeout(resume, wait));
    }
  }

  #inTurn(work) {
    const done = this.#turn.then(work);
    this.#turn = done.catch(() => {});
    return done;
  }

  async #reload(view = this.#view) {
    const page = await this.client.json("GET", `/inbox?limit=${PAGE}&${view.query}`);
    this.#user = this.client.user;
    this.#view = view;
    this.#lastEventId = page.last_event_id;
    this.#loaded = true;
    this.#messages.clear();
    this.#add(page);
  }

  async #loadOlder() {
    if (this.#nextCursor === null) return;
    this.#add(await this.client.json("GET", `/inbox?limit=${PAGE}&${this.#view.query}&cursor=${this.#nextCursor}`));
  }

  #add(page) {
    page.data.forEach((message) => this.#messages.set(message.delivery_id, message));
    this.#nextCursor = page.next_cursor;
    this.#unread = page.unread_count;
    this.#render();
  }

  async #apply(name, id, { message, unread_count }) {
    if (name === "reset") return this.#reload();
    if (name !== "message" || Number(id) <= Number(this.#lastEventId)) return;
    // A message's position is the id of the event that brought it. Any other event only changes it.
    const isNew = message.position > Number(this.#lastEventId);
    this.#lastEventId = id;
    this.#unread = unread_count;
    // One from a page that is not loaded would hide the gap before it.
    if (this.#view.holds(message) && message.position >= Number(this.#nextCursor)) {
      this.#messages.set(message.delivery_id, message);
    } else {
      this.#messages.delete(message.delivery_id);
    }
    if (isNew && !message.read_at && !message.archived) {
      this.#parts.announcer.textContent = this.label("arrived", message.title ?? message.body);
      this.dispatchEvent(new CustomEvent("barid-message", { detail: message, bubbles: true }));
    }
    this.#render();
  }

  /** What a click does. The stream then shows its effect, here as in every other tab. */
  async #act(work) {
    try {
      await work();
      if (this.#notice === this.labels.failed) this.#say("");
    } catch (failure) {
      if (failure.name !== "AbortError") this.#say(failure instanceof NoToken ? this.labels.expired : this.labels.failed);
    }
  }

  #post(path) {
    this.#act(() => this.client.json("POST", `/inbox${path}`));
  }

  #switchPush() {
    this.#switching ??= this.#act(async () => {
      await (this.#push.on ? this.#push.turnOff() : this.#push.turnOn());
      this.#say(Notification.permission === "denied" ? this.labels.pushBlocked : "");
    }).finally(() => (this.#switching = null));
  }

  #say(notice) {
    this.#notice = notice;
    this.#render();
  }

  #show(open) {
    const { panel, bell } = this.#parts;
    panel.hidden = !open;
    bell.setAttribute("aria-expanded", open);
    if (open) {
      this.#render();
      this.#keepOnScreen();
    }
  }

  #keepOnScreen() {
    const { panel } = this.#parts;
    panel.style.translate = "";
    const { left, right } = panel.getBoundingClientRect();
    const overflow = Math.max(0, 8 - left) || Math.min(0, document.documentElement.clientWidth - 8 - right);
    panel.style.translate = `${overflow}px`;
  }

  #build(open) {
    const parts = (this.#parts = {});
    const toggle = () => {
      this.#show(parts.panel.hidden);
      parts.panel.focus();
    };
    const load = (work) => () => this.#act(() => this.#inTurn(work));
    parts.badge = element("span", { class: "badge", part: "badge", "aria-hidden": true });
    parts.bell = element("button", { class: "bell", part: "bell", "aria-haspopup": "dialog", click: toggle }, icon("bell"), parts.badge);
    parts.readAll = element("button", { class: "plain", click: () => this.#unread && this.#post("/read") });
    parts.views = VIEWS.map((view) => element("button", { click: load(() => this.#reload(view)) }));
    parts.notice = element("p", { class: "notice", role: "status" });
    parts.list = element("ul", { role: "list" });
    parts.empty = element("p", { class: "empty" });
    parts.more = element("button", { class: "plain more", click: load(() => this.#loadOlder()) });
    parts.push = element("button", { class: "plain push", part: "push", click: () => this.#switchPush() });
    parts.panel = element(
      "div",
      { class: "panel", part: "panel", role: "dialog", "aria-labelledby": "title", tabindex: -1 },
      element("header", {}, (parts.title = element("h2", { id: "title" })), parts.readAll),
      element("div", { class: "views" }, ...parts.views),
      parts.notice,
      element("div", { class: "scroll" }, parts.list, parts.empty, parts.more),
      parts.push,
    );
    parts.announcer = element("span", { class: "unseen", "aria-live": "polite" });
    this.shadowRoot.replaceChildren(parts.bell, parts.panel, parts.announcer);
    this.#render();
    this.#show(open);
  }

  #render() {
    const [parts, labels] = [this.#parts, this.labels];
    const focused = this.shadowRoot.activeElement;
    const count = this.#unread > 99 ? "99+" : String(this.#unread);
    const words = { title: parts.title, readAll: parts.readAll, more: parts.more };
    for (const [name, part] of Object.entries(words)) part.textContent = labels[name] ?? "";
    parts.badge.textContent = count;
    parts.badge.hidden = !this.#unread;
    parts.bell.setAttribute("aria-label", this.#unread || typeof labels.bell === "function" ? this.label("bell", count) : labels.title);
    parts.readAll.setAttribute("aria-disabled", !this.#unread);
    VIEWS.forEach((view, index) => {
      parts.views[index].textContent = labels[view.label] ?? "";
      parts.views[index].setAttribute("aria-pressed", view === this.#view);
    });
    if (parts.notice.textContent !== this.#notice) parts.notice.textContent = this.#notice;
    parts.push.hidden = (this.#push?.on ?? null) === null;
    parts.push.textContent = this.#push?.on ? labels.pushOff : labels.pushOn;
    parts.more.hidden = this.#nextCursor === null;
    parts.empty.hidden = this.#messages.size > 0 || !parts.more.hidden || (!this.#loaded && this.#notice !== "");
    parts.empty.textContent = this.#loaded ? labels[this.#view.empty] : labels.loading;

    const rowOfFocus = focused?.closest("li");
    const place = [...parts.list.children].indexOf(rowOfFocus);
    const newestFirst = [...this.#messages.values()].sort((a, b) => b.position - a.position);
    parts.list.replaceChildren(...newestFirst.map((message) => inboxRow(this, message, (path) => this.#post(path))));
    // The keyboard stays on its control, else in its message, else where that was.
    if (rowOfFocus) {
      const row = this.shadowRoot.getElementById(rowOfFocus.id) ?? parts.list.children[place] ?? parts.list.lastChild;
      const same = row?.querySelector(`[data-control="${focused.dataset.control}"]`);
      (same ?? row?.querySelector("[data-control]") ?? parts.panel).focus({ preventScroll: true });
    } else if (focused?.hidden) {
      parts.panel.focus();
    }
  }
}

define("barid-inbox", BaridInbox);
