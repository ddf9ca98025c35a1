import React from "react";

export interface Review {
  stars: number;
  /** As the customer typed it. */
  text: string;
}

export function ReviewCard({ review }: { review: Review }) {
  return (
    <article className="review">
      <span aria-label={`${review.stars} out of 5`}>{"★".repeat(review.stars)}</span>
      <p>{review.text}</p>
    </article>
  );
}
