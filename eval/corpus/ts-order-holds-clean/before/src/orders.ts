export type Status = "paid" | "shipped" | "cancelled";

export interface Order {
  id: string;
  status: Status;
}

export function cancel(order: Order): void {
  if (order.status === "shipped") throw new Error(`Order ${order.id} has left the warehouse`);
  order.status = "cancelled";
}
