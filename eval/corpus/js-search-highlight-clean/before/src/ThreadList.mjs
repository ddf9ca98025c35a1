import { createElement as h } from "react";

export function ThreadList({ threads }) {
  return h(
    "ul",
    { className: "threads" },
    threads.map((thread) =>
      h(
        "li",
        { key: thread.id },
        h("a", { href: `/threads/${thread.id}` }, thread.title),
        h("small", null, `started by ${thread.author}`),
      ),
    ),
  );
}
