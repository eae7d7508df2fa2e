export function knowledgeRows(_arranged) {
  return [];
}
