/** Runs in the request that schedules a campaign. The largest lists hold about 400,000 contacts. */
export function buildAudience(lists) {
  const contacts = lists.flatMap((list) => list.contacts);
  return contacts.filter((contact) => contact.subscribed);
}
