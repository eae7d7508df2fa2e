import type { ToolSpec } from "./types";

export const STYLES = ["simple", "label", "matrix", "form", "spaceDelimited", "pipeDelimited", "deepObject"] as const;

/** How a value is written into a request: in one of OpenAPI's styles, as JSON, or as text with JSON for objects. */
export interface Encoding {
  style: (typeof STYLES)[number] | "json" | "text";
  explode: boolean;
  allowReserved?: boolean;
}

export interface FieldEncoding extends Encoding {
  /** Of its part, in a multipart body. */
  mediaType?: string;
}

export interface HttpParameter extends Encoding {
  /** Its name in the tool's input, which differs from `name` only after a clash. */
  key: string;
  name: string;
  in: "path" | "query" | "header" | "cookie";
}

export interface HttpBody {
  mediaType: string;
  format: "json" | "form" | "multipart" | "text";
  required: boolean;
  /** The inputs that make up the body, or null when it is the one input `body`. */
  keys: string[] | null;
  /** Form fields that do not use the default encoding. */
  encodings: [name: string, encoding: FieldEncoding][];
}

/** One OpenAPI operation, with all that a call needs. Plain JSON, so that it can be stored. */
export interface HttpToolSpec extends ToolSpec {
  method: string;
  path: string;
  parameters: HttpParameter[];
  body: HttpBody | null;
  /** The document says that it needs a credential. */
  secured: boolean;
}

export const PATH_PLACEHOLDER = /\{([^{}]+)\}/g;
