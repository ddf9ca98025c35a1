export function renderBoard(roster) {
  return roster
    .bySeniority()
    .map(({ name, grade }) => `${name} (grade ${grade})`)
    .join("\n");
}
