import { isIsland, zoneOf } from "./zones.mjs";

const WORKING_DAYS = { home: 1, near: 2, union: 4, customs: 6 };
const FERRY_DAYS = 2;
const CUT_OFF_HOUR_UTC = 15;

function isWeekend(date) {
  return date.getUTCDay() === 0 || date.getUTCDay() === 6;
}

function nextWorkingDay(date) {
  const next = new Date(date);
  do {
    next.setUTCDate(next.getUTCDate() + 1);
  } while (isWeekend(next));
  return next;
}

function collectionDay(bookedAt) {
  const inTime = !isWeekend(bookedAt) && bookedAt.getUTCHours() < CUT_OFF_HOUR_UTC;
  return inTime ? bookedAt : nextWorkingDay(bookedAt);
}

export function earliestDelivery(address, bookedAt) {
  const days = WORKING_DAYS[zoneOf(address)] + (isIsland(address) ? FERRY_DAYS : 0);
  let date = collectionDay(bookedAt);
  for (let day = 0; day < days; day++) {
    date = nextWorkingDay(date);
  }
  return date.toISOString().slice(0, 10);
}
