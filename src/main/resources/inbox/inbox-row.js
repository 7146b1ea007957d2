/** One message of the list. `post` calls the hub with a path under the inbox. */
function inboxRow(inbox, message, post) {
  const { labels } = inbox;
  const id = message.delivery_id;
  const link = safeLink(message.url);
  const open = (event) => {
    if (!message.read_at) post(`/${id}/read`);
    const opening = new CustomEvent("barid-open", { detail: message, bubbles: true, cancelable: true });
    if (!inbox.dispatchEvent(opening)) event.preventDefault();
  };
  // A button and its opposite are one control, which keeps the keyboard's focus when the list is drawn again.
  const action = (control, verb, label) =>
    element(
      "button",
      { class: "action", title: label, "aria-label": label, "aria-describedby": `words-${id}`, "data-control": control, click: () => post(`/${id}/${verb}`) },
      icon(verb),
    );
  return element(
    "li",
    { id: `message-${id}`, class: message.read_at ? "" : "unread" },
    element("span", message.read_at ? { class: "dot" } : { class: "dot", role: "img", "aria-label": labels.unread }),
    element(
      "div",
      {},
      element(
        link ? "a" : "div",
        { id: `words-${id}`, class: "words", click: open, ...(link && { href: link, rel: "noreferrer", "data-control": "link" }) },
        message.title && element("span", { class: "title", dir: "auto" }, message.title),
        element("span", { class: "body", dir: "auto" }, message.body),
      ),
      element("time", { datetime: message.created_at, title: new Date(message.created_at).toLocaleString() }, ago(message.created_at, languageOf(inbox))),
    ),
    element(
      "div",
      { class: "actions" },
      message.read_at ? action("read", "unread", labels.markUnread) : action("read", "read", labels.read),
      message.archived ? action("archive", "unarchive", labels.unarchive) : action("archive", "archive", labels.archive),
    ),
  );
}
