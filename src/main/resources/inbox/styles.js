// The style sheets of both components.

const STYLE = new CSSStyleSheet();
STYLE.replaceSync(`
  :host {
    --accent: var(--barid-accent, var(--brand, light-dark(#1d5bd6, #8ab4ff)));
    --surface: var(--barid-surface, light-dark(#fff, #1d2027));
    --text: var(--barid-text, light-dark(#181b21, #eceef2));
    --muted: color-mix(in srgb, var(--text) 68%, var(--surface));
    --line: color-mix(in srgb, var(--text) 12%, var(--surface));
    display: inline-block; position: relative;
  }
  :host([hidden]), [hidden] { display: none !important; }
  * { box-sizing: border-box; }
  button { font: inherit; color: inherit; background: none; border: 0; padding: 0; cursor: pointer; }
  :focus-visible { outline: 2px solid var(--accent); outline-offset: -2px; }
  svg { width: 18px; height: 18px; fill: none; stroke: currentColor; stroke-width: 1.8; stroke-linecap: round; stroke-linejoin: round; }
  .bell, .action { display: grid; place-items: center; border-radius: 50%; }
  .bell:hover, .bell[aria-expanded="true"], .action:hover { background: color-mix(in srgb, currentColor 10%, transparent); }
  .bell { position: relative; width: 44px; height: 44px; }
  .bell svg { width: 24px; height: 24px; }
  .badge {
    position: absolute; top: 1px; inset-inline-start: 25px; min-width: 18px; padding: 0 5px; border-radius: 9px;
    background: #d02a3a; color: #fff; font: 600 11px/18px system-ui, sans-serif;
  }
  .panel {
    position: absolute; top: calc(100% + 6px); inset-inline-end: 0; z-index: 1000; display: flex; flex-direction: column;
    width: min(400px, 100vw - 16px); max-height: min(580px, 80vh); overflow: hidden; outline: 0;
    background: var(--surface); color: var(--text); font-size: 14px; line-height: 1.45; text-align: start;
    border: 1px solid var(--line); border-radius: 14px; box-shadow: 0 12px 36px rgb(0 0 0 / .18);
  }
  header { display: flex; align-items: center; justify-content: space-between; padding: 14px 10px 2px; }
  h2 { margin: 0 6px; font-size: 16px; font-weight: 650; }
  .plain { padding: 4px 6px; border-radius: 6px; color: var(--accent); font-weight: 550; }
  .plain[aria-disabled="true"] { color: var(--muted); cursor: default; }
  .views { display: flex; gap: 8px; padding: 0 10px; border-bottom: 1px solid var(--line); }
  .views button { padding: 8px 6px; margin-bottom: -1px; border-bottom: 2px solid transparent; color: var(--muted); font-weight: 550; }
  .views [aria-pressed="true"] { border-color: var(--accent); color: var(--text); }
  .scroll { overflow-y: auto; overscroll-behavior: contain; }
  ul { margin: 0; padding: 0; list-style: none; }
  li { display: grid; grid-template-columns: 8px minmax(0, 1fr) auto; gap: 10px; padding-block: 12px; padding-inline: 16px 8px; }
  li + li, .more, .push { border-top: 1px solid var(--line); }
  li.unread { background: color-mix(in srgb, var(--accent) 7%, var(--surface)); }
  .dot { width: 8px; height: 8px; margin-top: 6px; border-radius: 50%; }
  .unread .dot { background: var(--accent); forced-color-adjust: none; }
  .words { display: block; color: inherit; text-decoration: none; overflow-wrap: anywhere; }
  .words > * { display: block; }
  a.words:hover > :first-child { text-decoration: underline; }
  a.words:focus-visible { outline-offset: 2px; border-radius: 2px; }
  .title { font-weight: 600; }
  .body { white-space: pre-line; }
  .title + .body { color: var(--muted); }
  time { display: block; margin-top: 3px; color: var(--muted); font-size: 12px; }
  .actions { display: flex; align-items: start; margin-top: -5px; color: var(--muted); }
  .action { width: 32px; height: 32px; }
  .more, .push { width: 100%; padding: 10px; border-radius: 0; }
  .empty { margin: 0; padding: 44px 16px; color: var(--muted); text-align: center; }
  .notice { margin: 0; color: var(--muted); font-size: 13px; }
  .notice:not(:empty) { padding: 8px 16px; border-bottom: 1px solid var(--line); }
  .unseen { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); white-space: nowrap; }
`);

const PREFERENCES_STYLE = new CSSStyleSheet();
PREFERENCES_STYLE.replaceSync(`
  :host { display: block; }
  h2 { margin: 0; }
  h3 { margin: 20px 0 0; color: var(--muted); font-size: .85em; }
  .notice:not(:empty) { padding-inline: 0; }
  .type { display: flex; flex-wrap: wrap; gap: 6px 18px; align-items: baseline; padding: 12px 0; border-bottom: 1px solid var(--line); }
  .type > :first-child { flex: 1 1 12em; overflow-wrap: anywhere; }
  label { white-space: nowrap; }
  input { accent-color: var(--accent); margin-inline: 0 6px; }
  small { flex-basis: 100%; color: var(--muted); }
`);
