export const behaviourRouter = {};
