import { findPlan, storageBytes } from "./plans";

export interface Usage {
  planName: string;
  usedBytes: number;
  isNearLimit: boolean;
}

export function usageOf(planId: string, fileSizes: readonly number[]): Usage {
  const plan = findPlan(planId);
  const usedBytes = fileSizes.reduce((sum, size) => sum + size, 0);
  return { planName: plan.name, usedBytes, isNearLimit: usedBytes > storageBytes(plan) * 0.9 };
}
