// Builds elements, and writes links and times.

const ICONS = {
  bell: "M6 10a6 6 0 0 1 12 0v4l2 3.5H4L6 14zM10 20.5h4",
  read: "M5 12.5l4.5 4.5L19 7.5",
  unread: "M4 6h16v12H4zM4 7l8 6 8-6",
  archive: "M4 5h16v4H4zM5.5 9v10h13V9M10 13h4",
  unarchive: "M4 5h16v4H4zM5.5 9v10h13V9M12 17v-5M9.5 14.5L12 12l2.5 2.5",
};

/** Children that are strings become text nodes: nothing here is ever parsed as HTML. */
function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name, value);
    else made.setAttribute(name, value);
  }
  made.append(...children.filter(Boolean));
  return made;
}

function icon(name) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", ICONS[name]);
  svg.append(path);
  return svg;
}

/** Null unless the browser itself reads it as http or https. */
function safeLink(url) {
  try {
    const link = url && new URL(url, document.baseURI);
    return link && ["http:", "https:"].includes(link.protocol) ? link.href : null;
  } catch {
    return null;
  }
}

/** The language of the text around the element, or else the browser's. */
function languageOf(element) {
  try {
    return new Intl.Locale(element.closest("[lang]")?.lang.replace("_", "-")).baseName;
  } catch {
    return navigator.language;
  }
}

function ago(instant, language) {
  const minutes = Math.max(0, (Date.now() - Date.parse(instant)) / 60_000);
  const [unit, size] = [["day", 1440], ["hour", 60], ["minute", 1]].find(([, size]) => minutes >= size) ?? ["second", 1];
  return new Intl.RelativeTimeFormat(language, { numeric: "auto" }).format(-Math.floor(minutes / size), unit);
}
