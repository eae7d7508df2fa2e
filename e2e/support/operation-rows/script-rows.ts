export function scriptRows(_arranged) {
  return [];
}
