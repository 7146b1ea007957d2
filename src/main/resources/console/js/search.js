// The search box keeps what was typed. That may be an address, so neither the URL nor the page from the hub holds it:
// it goes to the results through this tab's storage, and stays with their entry in the tab's history.
{
  const KEY = 'barid-search';
  const box = document.getElementById('search-text');
  const typed = sessionStorage.getItem(KEY);
  sessionStorage.removeItem(KEY);
  if (box) {
    if (typed !== null && location.search) history.replaceState({ typed }, '');
    box.value ||= history.state?.typed ?? '';
    box.form.addEventListener('submit', () => sessionStorage.setItem(KEY, box.value));
  }
}
