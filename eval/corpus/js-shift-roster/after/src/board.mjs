export function renderBoard(roster) {
  return roster
    .list()
    .map(({ name, grade }) => `${name} (grade ${grade})`)
    .join("\n");
}
