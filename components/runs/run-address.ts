export const runHref = (id: string) => `/runs/${encodeURIComponent(id)}`;
