/** <barid-preferences>, a settings screen. See docs/settings-screen.md. */
class BaridPreferences extends BaridElement {
  #types = null;
  #notice = element("p", { class: "notice", role: "status" });
  #list = element("div", {});
  // Changes are sent in turn, so that the last answer has them all.
  #turn = Promise.resolve();

  constructor() {
    super(STYLE, PREFERENCES_STYLE);
    this.shadowRoot.append(this.#list, this.#notice);
  }

  start(signal) {
    this.#types = null;
    this.#list.replaceChildren();
    this.#notice.textContent = this.labels.loading;
    this.#inTurn(signal, "", async () => {
      await this.loadLabels();
      return this.client.json("GET", `/preferences/effective${this.localeQuery}`);
    });
  }

  /** Shows what the hub answers, or else what it answered last, so that no toggle claims what was not saved. */
  #inTurn(signal, success, call) {
    const work = async () => {
      let notice = success;
      try {
        const { data } = await call();
        if (signal.aborted) return;
        this.#types = data;
      } catch (failure) {
        if (signal.aborted) return;
        notice = failure instanceof NoToken ? this.labels.expired : this.labels.failed;
      }
      this.#notice.textContent = notice;
      if (this.#types && this.#turn === turn) this.#render(signal);
    };
    const turn = (this.#turn = this.#turn.then(work));
  }

  #render(signal) {
    const labels = this.labels;
    const focused = this.shadowRoot.activeElement?.id;
    // A type with no title is the tenant's own affair.
    const byCategory = Map.groupBy(this.#types.filter((type) => type.title), (type) => type.category ?? "");
    const headingOf = (category) => labels[`category.${category}`] ?? category[0].toUpperCase() + category.slice(1).replace(/[._-]/g, " ");
    this.#list.replaceChildren(
      element("h2", { part: "title" }, labels.settings),
      ...(byCategory.size ? [] : [element("p", { class: "empty" }, labels.noSettings)]),
      ...[...byCategory.keys()].sort().map((category) =>
        element(
          "section",
          { part: "category" },
          category && element("h3", { dir: "auto" }, headingOf(category)),
          ...byCategory.get(category).map((type) => this.#row(type, signal)),
        ),
      ),
    );
    if (focused) this.shadowRoot.getElementById(focused)?.focus();
  }

  #row({ notification_type, title, channels }, signal) {
    const labels = this.labels;
    const toggles = Object.entries(channels).map(([channel, { enabled, locked }]) => {
      const change = ({ target }) => {
        const changes = [{ notification_type, channel, enabled: target.checked }];
        this.#notice.textContent = "";
        this.#inTurn(signal, labels.saved, async () => (await this.client.send("PATCH", `/preferences${this.localeQuery}`, { changes })).json());
      };
      const input = element("input", { type: "checkbox", id: `${notification_type} ${channel}`, change });
      return element("label", {}, Object.assign(input, { checked: enabled, disabled: locked }), labels[`channel.${channel}`]);
    });
    const locked = Object.values(channels).find((toggle) => toggle.locked);
    return element(
      "div",
      { class: "type", part: "type", role: "group", "aria-label": title },
      element("span", { dir: "auto" }, title),
      ...toggles,
      locked && element("small", {}, locked.enabled ? labels.alwaysSent : labels.needsStart),
    );
  }
}

define("barid-preferences", BaridPreferences);
