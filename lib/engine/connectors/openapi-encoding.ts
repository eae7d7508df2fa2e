import { type Encoding, type FieldEncoding, type HttpParameter, STYLES } from "./http-tool";
import { type Fields, fieldsOf, textOf } from "./openapi-document";

export const isJsonType = (mediaType: string) => /[/+]json\s*(;|$)/i.test(mediaType);
export const isTextType = (mediaType: string) =>
  /^text\/|[/+-](xml|yaml|jsonl|ndjson|graphql|sql)\s*(;|$)/i.test(mediaType);

export function parameterEncoding(name: string, place: HttpParameter["in"], fields: Fields): Encoding {
  const [mediaType] = Object.keys(fieldsOf(fields.content));
  if (mediaType) return { style: isJsonType(mediaType) ? "json" : "text", explode: false };
  return styled(name, place, fields);
}

/** A form's field follows its style when it has one, and otherwise its media type. */
export function fieldEncoding(name: string, fields: Fields): FieldEncoding {
  if ((fields.style ?? fields.explode ?? fields.allowReserved) !== undefined) return styled(name, "query", fields);
  // The first of a list, unless it is a wildcard.
  const [mediaType] = /^[\w.+-]+\/[\w.+-]+/.exec(textOf(fields.contentType)) ?? [];
  return { style: isJsonType(mediaType ?? "") ? "json" : "text", explode: true, ...(mediaType && { mediaType }) };
}

function styled(name: string, place: HttpParameter["in"], fields: Fields): Encoding {
  const usual = place === "path" || place === "header" ? "simple" : "form";
  const style = STYLES.find((known) => known === (fields.style ?? usual));
  if (!style || (place !== "path" && (style === "label" || style === "matrix"))) {
    throw new Error(`${name} uses the style "${textOf(fields.style)}", which OpenAPI does not define for a ${place}`);
  }
  return {
    style,
    explode: typeof fields.explode === "boolean" ? fields.explode : style === "form",
    ...(place === "query" && fields.allowReserved === true && { allowReserved: true }),
  };
}
