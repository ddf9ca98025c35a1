import { isActive } from "./badges.mjs";

export async function onSwipe(reader, door) {
  const badgeId = await reader.read();
  if (!(await isActive(badgeId))) {
    return door.showRed();
  }
  return door.open();
}
