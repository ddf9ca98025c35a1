/** About where a loop that V8 has had to optimise overtakes an expression, which is native from its first use. */
const WARM_UP_BYTES = 128 * 1024;

/**
 * Chooses between two ways to do one job: `cold` is the quicker on a small commit, and `hot` the quicker on
 * bulk work. Call the result with the size of the work at hand. Both ways must give the same answer.
 */
export function tiered<Way>(cold: () => Way, hot: () => Way): (bytes: number) => Way {
  let seen = 0;
  return (bytes) => {
    seen += bytes;
    return seen < WARM_UP_BYTES ? cold() : hot();
  };
}
