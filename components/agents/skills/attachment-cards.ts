import type { Attachment } from "@/lib/features/agents/agent-definition";
import { skillIdOf } from "../draft-edits";
import type { CheckedCard } from "../editor/editor-context";

export interface PairedAttachment {
  key: string;
  index: number;
  attachment: Attachment;
  /** Absent until a new attachment has been saved and checked. */
  card?: CheckedCard;
}

export function isReady({ faults, bindings, sources }: CheckedCard): boolean {
  return faults.length === 0 && [...bindings, ...sources].every(({ fault }) => !fault);
}

/** By skill rather than by position or version, so that a card holds still while the check trails an edit. */
export function pairWithCards(attachments: Attachment[], cards: CheckedCard[]): PairedAttachment[] {
  const cardsByKey = new Map(keyed(cards));
  return keyed(attachments).map(([key, attachment], index) => ({ key, index, attachment, card: cardsByKey.get(key) }));
}

function keyed<Item extends { ref: string }>(items: Item[]): [string, Item][] {
  const seen = new Map<string, number>();
  return items.map((item) => {
    const id = skillIdOf(item);
    const occurrence = (seen.get(id) ?? 0) + 1;
    seen.set(id, occurrence);
    return [`${id} ${occurrence}`, item];
  });
}
