const svg = (path) => `<svg viewBox="0 0 16 16" aria-hidden="true"><path d="${path}"/></svg>`;

const ICONS = new Map([
  ["info", svg("M7 3h2v2H7zM7 6h2v7H7z")],
  ["success", svg("M6 12 2 8l1.5-1.5L6 9l6.5-6.5L14 4z")],
  ["error", svg("M7 3h2v7H7zM7 11h2v2H7z")],
]);

export function showToast(region, message, kind = "info") {
  const toast = document.createElement("div");
  toast.className = "toast";
  toast.textContent = message;

  const icon = document.createElement("span");
  icon.className = "toast-icon";
  icon.innerHTML = ICONS.get(kind) ?? ICONS.get("info");
  toast.prepend(icon);

  region.append(toast);
  setTimeout(() => toast.remove(), 5000);
}
