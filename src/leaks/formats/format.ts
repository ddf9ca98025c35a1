import type { CheckName } from "./checks.ts";

/** One kind of credential that its shape gives away. Adding a vendor is adding one of these. Lists are space-separated. */
export interface Format {
  /** Shown in findings, and named by `secret_allow`. */
  name: string;
  /** What the value starts with: any one of these. */
  prefix?: string;
  /** The rest, in the notation of shape.ts. */
  body: string;
  /** An offline test. A pass raises the severity, a failure lowers it. */
  check?: CheckName;
  /** For a shape that says too little: one of these lower-case words must be close by. */
  near?: string;
  /** For a key that is often shipped in clients: these lower-case words close by mean that it is. */
  publicNear?: string;
  /** The prefix also begins ordinary text, so only the very shape counts: nothing longer, nothing like it. */
  exact?: true;
  /** Anyone can generate one, and tests do, so the path weighs even where the name leaves no doubt. */
  selfIssued?: true;
  /** Set for what is no secret: a key that is `public` by design, or the `id` that goes with a secret. */
  role?: "public" | "id";
  /** The shapeless secret that is usually written close to this id. */
  partner?: Pick<Format, "name" | "body">;
}

/** A prefix too short to be sought, such as PayPal's "E", leaves the format to be found by its keyword. */
export function prefixesOf({ prefix = "" }: Format): string[] {
  return prefix.length < 2 ? [] : prefix.split(" ");
}
