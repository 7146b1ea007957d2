// A pause that takes in transactional work asks first, as login codes expire within minutes.
document.getElementById('pause-work')?.addEventListener('submit', ({ target: form, submitter }) => {
  const [tenant, trafficClass] = [form.elements.tenant.value, form.elements.class.value];
  const stopsCodes = trafficClass === 'transactional' || (tenant && !trafficClass);
  submitter.dataset.confirm = stopsCodes
    ? `Stop the login codes and other transactional messages of ${tenant || 'every tenant'}? Those that expire meanwhile are never sent.`
    : '';
});
