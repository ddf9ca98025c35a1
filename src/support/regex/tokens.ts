/** The units of a regular expression, in Go's syntax or JavaScript's. Every character belongs to one. */
export const TOKEN = new RegExp(
  [
    /\\Q.*?(?:\\E|$)/, // quoted text
    /\\(?:[pPxu]\{[^}]*\}|x\w\w|u\w{4}|k<\w+>|[pPc].|\d+|.)/, // an escape
    /\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*\]/, // a class
    /\(\?(?:[imsU-]*[):]|P?<\w+>|<?[=!])/, // flags, or the start of a special group
    /\{\d+(?:,\d*)?\}|./, // a counted repeat, or any other character
  ]
    .map(({ source }) => source)
    .join("|"),
  "gs",
);
