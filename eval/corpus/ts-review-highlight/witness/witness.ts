import assert from "node:assert/strict";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { ReviewCard } from "./src/reviews/ReviewCard";

const review = { stars: 4, text: "Warm <script>0</script>" };
const html = renderToStaticMarkup(createElement(ReviewCard, { review, searchTerm: "warm" }));
assert.match(html, /<mark>Warm<\/mark>/);
assert.ok(!html.includes("<script>"), "markup in a review reached the page");
