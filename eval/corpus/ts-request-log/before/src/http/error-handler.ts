import type { ErrorRequestHandler } from "express";

export interface Logger {
  error(fields: Record<string, unknown>, message: string): void;
}

export function errorHandler(log: Logger): ErrorRequestHandler {
  return (error, request, response, next) => {
    log.error({ error, method: request.method }, "request failed");
    if (response.headersSent) return next(error);
    response.status(500).json({ error: "Something went wrong" });
  };
}
