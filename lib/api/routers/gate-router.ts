export const gateRouter = {};
