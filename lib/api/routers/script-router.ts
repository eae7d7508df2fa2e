export const scriptRouter = {};
