export function triggerRows(_arranged) {
  return [];
}
