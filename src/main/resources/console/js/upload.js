function upload(input, query) {
  const [file] = input.files;
  document.getElementById(input.dataset.into).replaceChildren();
  if (!file) return;
  const request = { method: 'POST', body: file, headers: { 'Content-Type': 'application/octet-stream' } };
  send(input.form, input.dataset.into, `Reading ${file.name}…`, input.dataset.upload + query, request);
}

// The answer to an upload may ask a question, whose buttons send the same file again.
document.addEventListener('click', ({ target }) => {
  if (target.dataset.uploadWith) upload(target.form.querySelector('[data-upload]'), `?${target.dataset.uploadWith}`);
});

document.addEventListener('change', ({ target }) => {
  if (target.dataset.upload) upload(target, '');
});

// Clear the file input on a click: choosing the same file again, once it is mended, would otherwise fire no change.
document.addEventListener('click', ({ target }) => {
  if (target.dataset.upload) {
    target.value = '';
    target.dispatchEvent(new Event('input', { bubbles: true }));
    target.dispatchEvent(new Event('change', { bubbles: true }));
  }
});
