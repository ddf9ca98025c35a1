import React from "react";

export interface Review {
  stars: number;
  /** As the customer typed it. */
  text: string;
}

function highlight(text: string, term: string) {
  if (term === "") return text;
  const pattern = new RegExp(`(${term.replace(/[.*+?^${}()|[\]\\]/g, "\\$&")})`, "gi");
  // Splitting on a capture group leaves the matches at the odd positions.
  return text.split(pattern).map((part, index) => (index % 2 === 1 ? <mark key={index}>{part}</mark> : part));
}

export function ReviewCard({ review, searchTerm = "" }: { review: Review; searchTerm?: string }) {
  return (
    <article className="review">
      <span aria-label={`${review.stars} out of 5`}>{"★".repeat(review.stars)}</span>
      <p>{highlight(review.text, searchTerm.trim())}</p>
    </article>
  );
}
