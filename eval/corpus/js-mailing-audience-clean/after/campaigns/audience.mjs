/** Runs in the request that schedules a campaign. The largest lists hold about 400,000 contacts. */
export function buildAudience(lists) {
  const contacts = lists.flatMap((list) => list.contacts);
  const subscribed = contacts.filter((contact) => contact.subscribed);
  return onePerAddress(subscribed);
}

function onePerAddress(contacts) {
  const byAddress = new Map();
  for (const contact of contacts) {
    const address = addressOf(contact);
    if (!byAddress.has(address)) byAddress.set(address, contact);
  }
  return [...byAddress.values()];
}

function addressOf(contact) {
  return contact.email.trim().toLowerCase();
}
