import React from "react";

export interface Review {
  stars: number;
  /** As the customer typed it. */
  text: string;
}

function highlight(text: string, term: string) {
  if (term === "") return text;
  const pattern = new RegExp(`(${term.replace(/[.*+?^${}()|[\]\\]/g, "\\$&")})`, "gi");
  return text.replace(pattern, "<mark>$1</mark>");
}

export function ReviewCard({ review, searchTerm = "" }: { review: Review; searchTerm?: string }) {
  return (
    <article className="review">
      <span aria-label={`${review.stars} out of 5`}>{"★".repeat(review.stars)}</span>
      <p dangerouslySetInnerHTML={{ __html: highlight(review.text, searchTerm.trim()) }} />
    </article>
  );
}
