export function gateRows(_arranged) {
  return [];
}
