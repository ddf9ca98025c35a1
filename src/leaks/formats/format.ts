/** One kind of credential that its shape gives away. Adding a vendor is adding one of these. */
export interface Format {
  /** Shown in findings, and named by `secret_allow`. */
  name: string;
  /** What the value starts with. Alternatives are separated by spaces. */
  prefix?: string;
  /** The rest, in the notation of shape.ts. */
  body: string;
  /** An offline test. A pass raises the severity, a failure lowers it. */
  check?: string;
  /** For a shape that says too little: one of these lower-case words must be close by. */
  near?: string;
  /** Set for what is no secret: a key that is `public` by design, or the `id` that goes with a secret. */
  role?: "public" | "id";
}
