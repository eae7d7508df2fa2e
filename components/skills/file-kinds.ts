export const MARKDOWN = /\.(?:md|markdown)$/i;
export const RASTER_IMAGE = /\.(?:png|jpe?g|gif|webp|avif|bmp|ico)$/i;
export const SVG_IMAGE = /\.svg$/i;

/** Rendering more Markdown than this would freeze the page for seconds. */
export const RENDERED_BYTES = 256 * 1024;
