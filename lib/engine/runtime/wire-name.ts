import { hashText } from "./hash-text";

const MAX_LENGTH = 64;
const PLAIN = /^[a-zA-Z][\w-]*\.[\w-]+$/;

const legalCharacters = (name: string) => name.replace(/[^\w-]/g, "_");

/** A name that every provider takes, even where a model made it up. Gemini wants a letter or an underscore first. */
export const legalName = (name: string) =>
  legalCharacters(name)
    .replace(/^(?![a-zA-Z_])/, "_")
    .slice(0, MAX_LENGTH);

/** Undoes `wireName` for a plain name. */
export const readableName = (wire: string) => wire.replace("__", ".");

/**
 * The name that providers see. It depends on nothing but `integration.tool`, so it is stable.
 * A name that cannot be read back starts with an underscore and a hash, so it meets no other.
 */
export function wireName(name: string): string {
  const plain = name.replace(".", "__");
  if (PLAIN.test(name) && plain.length <= MAX_LENGTH && readableName(plain) === name) return plain;
  const mark = `_${hashText(name).slice(0, 8)}_`;
  const room = MAX_LENGTH - mark.length;
  return mark + legalCharacters(plain.length <= room ? plain : name.slice(name.indexOf(".") + 1)).slice(0, room);
}
