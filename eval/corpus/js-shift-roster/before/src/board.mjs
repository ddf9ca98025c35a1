export function renderBoard(roster) {
  return roster
    .list()
    .map(({ name }) => name)
    .join("\n");
}
