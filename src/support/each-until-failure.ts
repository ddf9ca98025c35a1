import pLimit from "p-limit";

/** Works on a few items at a time. After a failure nothing new starts; what is under way ends before it is thrown. */
export async function eachUntilFailure<Item>(
  items: readonly Item[],
  atOnce: number,
  work: (item: Item, index: number) => Promise<void>,
): Promise<void> {
  const failures: unknown[] = [];
  await pLimit(atOnce).map(items, async (item, index) => {
    if (failures.length === 0) await work(item, index).catch((error) => failures.push(error));
  });
  if (failures.length > 0) throw failures[0];
}
