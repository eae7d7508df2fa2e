export function behaviourRows(_arranged) {
  return [];
}
