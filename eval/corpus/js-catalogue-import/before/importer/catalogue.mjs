export async function importCatalogue(db, products) {
  const tx = await db.begin();
  try {
    for (const product of products) {
      await tx.upsert("products", toRow(product));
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
