export function join(roster, mailer, person) {
  roster.add(person);
  const newest = roster.list().at(-1);
  mailer.send(newest.email, `Welcome to the ward, ${newest.name}`);
}
