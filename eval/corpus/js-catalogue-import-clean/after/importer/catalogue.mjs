const BATCH_SIZE = 20;

export async function importCatalogue(db, products) {
  const tx = await db.begin();
  try {
    for (let start = 0; start < products.length; start += BATCH_SIZE) {
      const rows = products.slice(start, start + BATCH_SIZE).map(toRow);
      // Every write has to settle before a rollback can start.
      const results = await Promise.allSettled(rows.map((row) => tx.upsert("products", row)));
      const failure = results.find((result) => result.status === "rejected");
      if (failure) throw failure.reason;
    }
    await tx.commit();
  } catch (error) {
    await tx.rollback();
    throw error;
  }
}

function toRow(product) {
  return { sku: product.sku.toUpperCase(), name: product.name.trim(), price_cents: product.priceCents };
}
