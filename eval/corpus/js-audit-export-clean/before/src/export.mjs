export async function exportMonth(api, month, sink) {
  const { entries } = await api.auditLog({ month, page: 1 });
  await sink.write(entries);
}
