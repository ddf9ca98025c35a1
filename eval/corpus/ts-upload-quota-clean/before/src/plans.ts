export interface Plan {
  name: string;
  storage: number;
}

const PLANS: Record<string, Plan> = {
  free: { name: "Free", storage: 500 },
  team: { name: "Team", storage: 20_000 },
};

export function findPlan(id: string): Plan {
  return PLANS[id] ?? PLANS.free;
}

export function storageBytes(plan: Plan): number {
  return plan.storage * 1024 * 1024;
}
