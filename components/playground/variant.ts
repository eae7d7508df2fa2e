import type { Variant } from "@/lib/features/conversations/variant-schema";

/** What a variant changes is named by a skill's name, or by this. */
export const MODEL = "";

/** A model's name or a version's number. Empty where the agent's own holds. */
export function valueIn(variant: Variant | null | undefined, subject: string): string {
  if (subject === MODEL) return variant?.model ?? "";
  return String(new Map(Object.entries(variant?.versions ?? {})).get(subject) ?? "");
}

export function withValue(variant: Variant | null | undefined, subject: string, value: string): Variant {
  if (subject === MODEL) return { ...variant, model: value || undefined };
  const others = Object.entries(variant?.versions ?? {}).filter(([skill]) => skill !== subject);
  const versions = value ? [...others, [subject, Number(value)]] : others;
  return { ...variant, versions: versions.length > 0 ? Object.fromEntries(versions) : undefined };
}
