export type Status = "paid" | "on-hold" | "shipped" | "cancelled";

export interface Order {
  id: string;
  status: Status;
}

export function cancel(order: Order): void {
  if (order.status === "shipped") throw new Error(`Order ${order.id} has left the warehouse`);
  order.status = "cancelled";
}

export function hold(order: Order): void {
  if (order.status !== "paid") throw new Error(`Order ${order.id} cannot be held`);
  order.status = "on-hold";
}

export function release(order: Order): void {
  if (order.status === "on-hold") order.status = "paid";
}
