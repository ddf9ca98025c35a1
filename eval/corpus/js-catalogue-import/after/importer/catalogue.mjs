const BATCH_SIZE = 20;

export async function importCatalogue(db, products) {
  const tx = await db.begin();
  try {
    for (let start = 0; start < products.length; start += BATCH_SIZE) {
      const rows = products.slice(start, start + BATCH_SIZE).map(toRow);
      rows.forEach(async (row) => {
        await tx.upsert("products", row);
      });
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
