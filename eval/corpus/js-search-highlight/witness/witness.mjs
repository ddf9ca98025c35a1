import assert from "node:assert/strict";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { ThreadList } from "./src/ThreadList.mjs";

const threads = [{ id: 1, title: "Tuning <u>tips</u>", author: "member-1" }];
const html = renderToStaticMarkup(createElement(ThreadList, { threads, searchTerm: "tuning" }));
assert.match(html, /<mark>Tuning<\/mark>/);
assert.doesNotMatch(html, /<u>/, "markup in a title reached the page");
