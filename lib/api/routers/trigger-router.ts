export const triggerRouter = {};
