// JSON Web Tokens, judged by their claims.
import type { Candidate, Rating } from "../candidate.ts";
import { matchAt, matchesAt, type Passage } from "../passage.ts";
import type { Place } from "../place.ts";
import { base64Object } from "../values/decode.ts";
import { isSample } from "../values/samples.ts";

export const JWT = "JSON Web Token";
export const SUPABASE_SERVICE_KEY = "Supabase older service key";

const SMALL_E = 101;
const SHAPE = /(e[wy][\w-]{10,2000}={0,2})\.(e[wy3][\w-]{1,8000}={0,2})\.([\w+/-]{16,2000}={0,2})/y;

export function matchJwt({ bytes, text, place }: Passage, start: number): Candidate | undefined {
  if (bytes[start] !== SMALL_E || !matchesAt(SHAPE, text, start)) return undefined;
  const [token = "", header = "", payload = "", signature = ""] = matchAt(SHAPE, text, start) ?? [];
  const claims = base64Object(header)?.alg === undefined ? undefined : base64Object(payload);
  return {
    start,
    end: start + token.length,
    pattern: claims?.role === "service_role" ? SUPABASE_SERVICE_KEY : JWT,
    rating: isSample(signature, place) ? "info" : ratingOn(claims, place),
    basis: "shape",
  };
}

function ratingOn(claims: Record<string, unknown> | undefined, place: Place): Rating {
  if (claims?.role === "anon") return "harmless";
  // The sample on jwt.io, and the keys of Supabase's local stack.
  if (claims?.sub === "1234567890" || claims?.iss === "supabase-demo") return "info";
  if (claims?.role === "service_role") return "critical";
  // Anyone can sign one, and tests do.
  if (place.purpose !== "live") return "info";
  const hasExpired = typeof claims?.exp === "number" && claims.exp * 1000 < Date.now();
  return claims === undefined || hasExpired ? "low" : "high";
}
