export const knowledgeRouter = {};
