// The server renders every page. This only fetches pages again and puts their parts in place.
'use strict';

const REFRESH_MILLIS = 4000;

// The server writes times in this zone. The login page sets it, ahead of the first page that shows a time.
document.cookie = `barid-zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}; path=/console; max-age=31536000; samesite=lax`;

// A phone shows a table's rows as blocks, in which each cell needs its column's name.
function labelCells(page) {
  for (const table of page.querySelectorAll('table:has(thead)')) {
    const names = [...table.tHead.rows[0].cells].map((cell) => cell.textContent.trim());
    for (const cell of table.querySelectorAll('tbody td:not(.buttons)')) {
      if (names[cell.cellIndex]) cell.dataset.label = names[cell.cellIndex];
    }
  }
  return page;
}

async function load(url, options = {}) {
  const response = await fetch(url, {
    ...options,
    headers: { Accept: 'text/html', 'X-Requested-With': 'fetch', ...options.headers },
  });
  return { response, page: labelCells(new DOMParser().parseFromString(await response.text(), 'text/html')) };
}

// Changes only what differs, so that focus, a selection and an opened <details> survive.
function morph(old, fresh) {
  if (old.nodeName !== fresh.nodeName || old.id !== fresh.id) {
    old.replaceWith(fresh);
  } else if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
  } else if (old.nodeName === 'FORM' && formTargets(old) !== formTargets(fresh)) {
    // A button that has the focus must not come to mean something else.
    old.replaceWith(fresh);
  } else {
    for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
      const value = fresh.getAttribute(name);
      if (name === 'open' || value === old.getAttribute(name)) continue;
      if (value === null) old.removeAttribute(name);
      else old.setAttribute(name, value);
    }
    const olds = [...old.childNodes];
    const freshes = [...fresh.childNodes];
    freshes.forEach((child, index) => (olds[index] ? morph(olds[index], child) : old.append(child)));
    olds.slice(freshes.length).forEach((child) => child.remove());
  }
}

function formTargets(form) {
  return [form.getAttribute('action'), ...[...form.elements].map((field) => field.getAttribute('formaction'))].join();
}

async function refresh() {
  if (!document.hidden) {
    let fresh = false;
    try {
      const { response, page } = await load(location.href, { signal: AbortSignal.timeout(30000) });
      if (response.redirected) return location.assign(response.url);
      if (response.ok) {
        document.querySelectorAll('[data-live]').forEach((part) => morph(part, page.getElementById(part.id)));
        fresh = true;
      }
    } catch {
      // The banner below tells the operator that the figures are old.
    }
    document.getElementById('stale').hidden = fresh;
  }
  setTimeout(refresh, REFRESH_MILLIS);
}

function say(target, text, kind) {
  const line = document.createElement('p');
  line.className = kind;
  line.textContent = text;
  target.replaceChildren(line);
  return line;
}

function clearFieldErrors(root) {
  root.querySelectorAll('.field-error').forEach((error) => error.remove());
  root.querySelectorAll('[aria-invalid]').forEach((field) => {
    field.removeAttribute('aria-invalid');
    field.removeAttribute('aria-describedby');
  });
}

// Moves each fault beside the field that has its name, or that claims it by data-fault. Says whether all found a field.
function showFieldErrors(form, page) {
  const faults = [...page.querySelectorAll('[data-field]')];
  const fields = [...form.elements].filter((field) => field.labels?.length && field.checkVisibility());
  faults.forEach((fault, index) => {
    const name = fault.dataset.field;
    const field = fields.find((each) => each.name === name || each.dataset.fault?.split(' ').includes(name));
    if (!field) return;
    const [label] = field.labels;
    const error = Object.assign(document.createElement('span'), { id: `error-${index}-${name}`, className: 'field-error' });
    error.textContent = `${label.firstChild.textContent.trim()} ${fault.dataset.reason}`;
    // A screen reader then gives the error as the field's description, and not as part of its name.
    error.ariaHidden = 'true';
    label.append(error);
    field.setAttribute('aria-invalid', 'true');
    field.setAttribute('aria-describedby', error.id);
    fault.remove();
  });
  form.querySelector('[aria-invalid]')?.focus();
  return faults.length > 0 && !page.querySelector('[data-field]');
}

let sessionHasEnded = false;

function offerLogin(target) {
  sessionHasEnded = true;
  const link = Object.assign(document.createElement('a'), { href: '/console/login', target: '_blank', textContent: 'Log in in a new tab' });
  say(target, 'Your session has ended, so nothing was sent or changed. ', 'notice bad').append(link, ', and then try again here.');
}

// A new session has a new token, which the page's forms do not hold yet.
async function renewTokens() {
  const { value } = (await load('/console/logout')).page.querySelector('[name=_csrf]');
  document.querySelectorAll('[name=_csrf]').forEach((token) => (token.value = value));
  sessionHasEnded = false;
}

// Sends a form without leaving the page, so that what was typed stays after a refusal. The answer goes into the element
// that data-into names. Without one, or after a redirect, the browser goes on to the answer's page.
async function send(form, into, waiting, url, options) {
  const target = document.getElementById(into ?? 'problem');
  const placeholder = say(target, waiting, into ? 'working' : 'unseen');
  clearFieldErrors(form);
  try {
    if (sessionHasEnded) await renewTokens();
    const token = document.querySelector('[name=_csrf]').value;
    const { response, page } = await load(url, { ...options, headers: { ...options.headers, 'X-CSRF-TOKEN': token } });
    // The hub answers 403 to the token of an earlier session.
    const earlierSession = response.status === 403 && !page.getElementById('main');
    if (earlierSession || new URL(response.url).pathname === '/console/login') return offerLogin(target);
    if (response.redirected || (response.ok && !into)) return location.assign(response.url);
    // If the form has changed meanwhile, the placeholder is gone and this answer is out of date.
    if (!placeholder.isConnected) return;
    if (showFieldErrors(form, page)) return target.replaceChildren();
    target.replaceChildren(...page.querySelector('main').childNodes);
    target.scrollIntoView({ block: 'nearest' });
  } catch {
    say(target, 'The hub did not answer, so it may or may not have done this.', 'notice bad');
  }
}

// A double click must not send a test message twice.
const pressed = new WeakSet();

document.addEventListener('submit', async (event) => {
  const { target: form, submitter } = event;
  // The browser itself sends the forms that log in and out.
  if (!form.closest('#main') || 'native' in form.dataset) return;
  event.preventDefault();
  const button = submitter ?? form;
  if (pressed.has(button)) return;
  if (submitter?.dataset.confirm && !confirm(submitter.dataset.confirm)) return;
  const url = submitter?.getAttribute('formaction') ?? form.getAttribute('action') ?? location.pathname;
  const body = new URLSearchParams(new FormData(form, submitter));
  const into = submitter?.dataset.into ?? form.dataset.into;
  pressed.add(button);
  if (form.getAttribute('method') === 'post') await send(form, into, 'Working…', url, { method: 'POST', body });
  else await send(form, into, 'Working…', `${url}?${body}`, {});
  pressed.delete(button);
});

document.addEventListener('input', ({ target }) => target.labels?.forEach(clearFieldErrors));

// A dry run holds only for the form as it was, so any change takes it away, with its button that sends.
document.addEventListener('input', ({ target }) => target.form?.querySelector('.answer')?.replaceChildren());

document.addEventListener('change', ({ target }) => {
  if ('tickAll' in target.dataset) target.form.querySelectorAll('[name=id]').forEach((box) => (box.checked = target.checked));
});

labelCells(document);
if (document.querySelector('[data-live]')) setTimeout(refresh, REFRESH_MILLIS);
