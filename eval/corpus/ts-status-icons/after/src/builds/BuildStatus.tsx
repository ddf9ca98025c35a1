import React from "react";

export type Status = "passed" | "failed" | "queued";

// Exported as markup by the design tool.
const SHAPES: Readonly<Record<Status, string>> = {
  passed: '<path d="M3 8l3 3 7-7"/>',
  failed: '<path d="M4 4l8 8"/><path d="M12 4l-8 8"/>',
  queued: '<circle cx="8" cy="8" r="5"/>',
};

export function BuildStatus({ status, branch }: { status: Status; branch: string }) {
  return (
    <span className={`build build-${status}`}>
      <svg
        aria-hidden="true"
        viewBox="0 0 16 16"
        width={16}
        height={16}
        fill="none"
        stroke="currentColor"
        dangerouslySetInnerHTML={{ __html: SHAPES[status] }}
      />
      {branch}: {status}
    </span>
  );
}
