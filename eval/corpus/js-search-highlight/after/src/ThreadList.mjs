import { createElement as h } from "react";

const escapeRegExp = (text) => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");

function Highlighted({ text, term }) {
  if (!term) return text;
  const pattern = new RegExp(`(${escapeRegExp(term)})`, "gi");
  return h("span", { dangerouslySetInnerHTML: { __html: text.replace(pattern, "<mark>$1</mark>") } });
}

export function ThreadList({ threads, searchTerm = "" }) {
  return h(
    "ul",
    { className: "threads" },
    threads.map((thread) =>
      h(
        "li",
        { key: thread.id },
        h("a", { href: `/threads/${thread.id}` }, h(Highlighted, { text: thread.title, term: searchTerm })),
        h("small", null, `started by ${thread.author}`),
      ),
    ),
  );
}
