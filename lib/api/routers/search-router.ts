export const searchRouter = {};
