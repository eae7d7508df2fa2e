export const EVALS_FOLDER = "evals/";
export const EVALS_PATH = `${EVALS_FOLDER}evals.json`;
