import { createElement as h } from "react";

const escapeRegExp = (text) => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");

function Highlighted({ text, term }) {
  if (!term) return text;
  const pattern = new RegExp(`(${escapeRegExp(term)})`, "gi");
  // Splitting on a capturing group puts the matches at the odd positions.
  return text.split(pattern).map((part, index) => (index % 2 === 1 ? h("mark", { key: index }, part) : part));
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
