const MEGABYTE = 2 ** 20;

export const ATTACHMENT_LIMITS = { files: 20, fileBytes: 50 * MEGABYTE, dayBytes: 1000 * MEGABYTE };
