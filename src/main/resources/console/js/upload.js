let chosenFiles;

function upload(form, choice = '') {
  const input = form.querySelector('[data-upload]');
  const [file] = input.files;
  if (!file) return;
  const charset = form.querySelector('[data-charset]').value;
  const query = new URLSearchParams(choice);
  query.set('file', file.name.slice(-200));
  const headers = { 'Content-Type': `application/octet-stream${charset && `; charset=${charset}`}` };
  form.querySelector('.answer').replaceChildren();
  send(form, input.dataset.into, `Reading ${file.name}…`, `${input.dataset.upload}?${query}`, { method: 'POST', body: file, headers });
}

// The answer to an upload may ask a question, whose buttons send the same file again.
document.addEventListener('click', ({ target }) => {
  if (target.dataset.uploadWith) upload(target.form, target.dataset.uploadWith);
});

// The input holds a copy of the file that has no path, as choosing the same path again, once the file is mended, would
// fire no change. Some browsers empty the input when the chooser is closed with no choice; the copy then goes back in.
document.addEventListener('change', ({ target }) => {
  if ('charset' in target.dataset) upload(target.form);
  if (!target.dataset.upload) return;
  const [picked] = target.files;
  if (picked) chosenFiles = [new File([picked], picked.name)];
  const transfer = new DataTransfer();
  chosenFiles?.forEach((file) => transfer.items.add(file));
  target.files = transfer.files;
  if (picked) upload(target.form);
});
