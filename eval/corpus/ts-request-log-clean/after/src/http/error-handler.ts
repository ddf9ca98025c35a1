import type { IncomingHttpHeaders } from "node:http";
import type { ErrorRequestHandler } from "express";

export interface Logger {
  error(fields: Record<string, unknown>, message: string): void;
}

const LOGGED_HEADERS = new Set(["accept", "content-length", "content-type", "x-request-id"]);

function loggable(headers: IncomingHttpHeaders): IncomingHttpHeaders {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => LOGGED_HEADERS.has(name)));
}

export function errorHandler(log: Logger): ErrorRequestHandler {
  return (error, request, response, next) => {
    log.error({ error, method: request.method, headers: loggable(request.headers) }, "request failed");
    if (response.headersSent) return next(error);
    response.status(500).json({ error: "Something went wrong" });
  };
}
