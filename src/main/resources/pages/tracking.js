// Only the browser knows the reader's zone.
const format = new Intl.DateTimeFormat(document.querySelector('main').dataset.locale, {
  weekday: 'short', month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit',
});
for (const time of document.querySelectorAll('time')) time.textContent = format.format(new Date(time.dateTime));
