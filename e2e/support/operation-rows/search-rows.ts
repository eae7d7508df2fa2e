export function searchRows(_arranged) {
  return [];
}
