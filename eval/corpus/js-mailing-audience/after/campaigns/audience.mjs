/** Runs in the request that schedules a campaign. The largest lists hold about 400,000 contacts. */
export function buildAudience(lists) {
  const contacts = lists.flatMap((list) => list.contacts);
  const subscribed = contacts.filter((contact) => contact.subscribed);
  return onePerAddress(subscribed);
}

function onePerAddress(contacts) {
  return contacts.filter(
    (contact, index) => contacts.findIndex((other) => addressOf(other) === addressOf(contact)) === index,
  );
}

function addressOf(contact) {
  return contact.email.trim().toLowerCase();
}
