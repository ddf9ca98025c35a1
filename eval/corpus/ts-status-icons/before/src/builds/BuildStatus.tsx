import React from "react";

export type Status = "passed" | "failed" | "queued";

export function BuildStatus({ status, branch }: { status: Status; branch: string }) {
  return (
    <span className={`build build-${status}`}>
      {branch}: {status}
    </span>
  );
}
