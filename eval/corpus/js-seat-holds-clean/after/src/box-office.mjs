import { SeatMap } from "./seat-map.mjs";

export function openPerformance(services, performance) {
  services.log.info(`Sales open for ${performance.id}`);
  return { performance, seats: new SeatMap(services.membership) };
}
