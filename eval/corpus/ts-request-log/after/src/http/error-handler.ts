import type { IncomingHttpHeaders } from "node:http";
import type { ErrorRequestHandler } from "express";

export interface Logger {
  error(fields: Record<string, unknown>, message: string): void;
}

const PRIVATE_HEADERS = new Set(["Authorization", "Proxy-Authorization", "Cookie"]);

function loggable(headers: IncomingHttpHeaders): IncomingHttpHeaders {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !PRIVATE_HEADERS.has(name)));
}

export function errorHandler(log: Logger): ErrorRequestHandler {
  return (error, request, response, next) => {
    log.error({ error, method: request.method, headers: loggable(request.headers) }, "request failed");
    if (response.headersSent) return next(error);
    response.status(500).json({ error: "Something went wrong" });
  };
}
