import type { Order } from "../orders";

export function pickingList(orders: readonly Order[]): string[] {
  return orders.filter((order) => order.status !== "shipped" && order.status !== "cancelled").map(({ id }) => id);
}
