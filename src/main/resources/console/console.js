// The server renders every page. This only fetches pages again and puts their parts in place.
'use strict';

const REFRESH_MILLIS = 4000;

async function load(url, options = {}) {
  const response = await fetch(url, {
    ...options,
    headers: { Accept: 'text/html', 'X-Requested-With': 'fetch', ...options.headers },
  });
  return { response, page: new DOMParser().parseFromString(await response.text(), 'text/html') };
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

// Posts without leaving the page, so that what was typed stays. The answer goes into the target, unless it redirects.
async function postInto(target, url, options, waiting) {
  const placeholder = say(target, waiting, 'working');
  try {
    const { response, page } = await load(url, { method: 'POST', ...options });
    if (response.redirected) return location.assign(response.url);
    // If the form has changed meanwhile, the placeholder is gone and this answer is out of date.
    if (placeholder.isConnected) {
      target.replaceChildren(...page.querySelector('main').childNodes);
      target.scrollIntoView({ block: 'nearest' });
    }
  } catch {
    say(target, 'The hub did not answer. It is safe to try again.', 'notice bad');
  }
}

document.addEventListener('submit', (event) => {
  const form = event.target;
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) {
    event.preventDefault();
  } else if (form.dataset.into) {
    event.preventDefault();
    const url = event.submitter?.getAttribute('formaction') ?? form.getAttribute('action');
    postInto(document.getElementById(form.dataset.into), url, { body: new URLSearchParams(new FormData(form)) }, 'Working…');
  }
});

// A dry run holds only for the form as it was, so any change takes it away, with its button that sends.
document.addEventListener('input', ({ target }) => target.form?.querySelector('.answer')?.replaceChildren());

function upload(input, query) {
  const into = document.getElementById(input.dataset.into);
  const [file] = input.files;
  const headers = { 'Content-Type': 'application/octet-stream', 'X-CSRF-TOKEN': input.form.elements._csrf.value };
  into.replaceChildren();
  if (file) postInto(into, input.dataset.upload + query, { body: file, headers }, `Reading ${file.name}…`);
}

// The answer to an upload may ask a question, whose buttons send the same file again.
document.addEventListener('click', ({ target }) => {
  if (target.dataset.uploadWith) upload(target.form.querySelector('[data-upload]'), `?${target.dataset.uploadWith}`);
});

document.addEventListener('change', ({ target }) => {
  if (target.dataset.upload) {
    upload(target, '');
  } else if ('tickAll' in target.dataset) {
    target.form.querySelectorAll('[name=id]').forEach((box) => (box.checked = target.checked));
  }
});

// Clear the file input on a click: choosing the same file again, once it is mended, would otherwise fire no change.
document.addEventListener('click', ({ target }) => {
  if (target.dataset.upload) {
    target.value = '';
    target.dispatchEvent(new Event('input', { bubbles: true }));
    target.dispatchEvent(new Event('change', { bubbles: true }));
  }
});

if (document.querySelector('[data-live]')) setTimeout(refresh, REFRESH_MILLIS);
