import { decodeText } from "../skill-format/decode-text";

export function readDocument(bytes: Uint8Array) {
  return decodeText(bytes)
    .split(/^(?=#+ )/m)
    .map((text) => ({ place: /^#+ (.*)/.exec(text)?.[1] ?? "", text: text.trim() }));
}
