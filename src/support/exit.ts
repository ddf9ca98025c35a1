export const Exit = { pass: 0, blocked: 1, couldNotRun: 2 } as const;

export type ExitCode = (typeof Exit)[keyof typeof Exit];
