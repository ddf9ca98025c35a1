import { isActive } from "./badges.mjs";

export async function onSwipe(reader, door) {
  const badgeId = await reader.read();
  if (!isActive(badgeId)) {
    return door.showRed();
  }
  return door.open();
}
