/** How agents' uses name a source. */
export const knowledgeTarget = (name: string) => `knowledge:${name}`;
