import { SECRET_RULE } from "../findings/rules.ts";
import type { Severity } from "../findings/severity.ts";
import type { SeenBeside } from "../policy/exceptions.ts";
import { findIgnoreComment } from "../policy/ignore-comments.ts";
import { linesAround, plainText } from "./lines.ts";
import { MASK } from "./mask.ts";
import type { Span } from "./passage.ts";

/** The ignore comment that covers a secret. It is read during the scan, while the file is in memory. */
export function commentBeside(content: Buffer, secret: Span, severity: Severity): SeenBeside {
  const { above, own } = linesAround(content, secret);
  const comment = findIgnoreComment({ severity, rule_id: SECRET_RULE }, asUtf8(above), asUtf8(own));
  if (!comment?.reason) return { excused: comment !== undefined };
  // A reason is printed, and may quote the value that it is about.
  return { excused: true, reason: comment.reason.replaceAll(asUtf8(plainText(content, secret)), MASK) };
}

function asUtf8(latin1: string): string {
  return Buffer.from(latin1, "latin1").toString();
}
