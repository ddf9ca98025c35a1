export function slugify(text, { separator = "-", maxLength = Infinity } = {}) {
  const plain = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const words = plain.match(/[a-z0-9]+/g) ?? [];
  let slug = "";
  for (const word of words) {
    const longer = slug === "" ? word : [slug, word].join(separator);
    if (longer.length > maxLength) break;
    slug = longer;
  }
  // A first word that is too long is cut, so that the slug is not empty.
  return slug || (words[0] ?? "").slice(0, maxLength);
}
