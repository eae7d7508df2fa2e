import type { Outputs } from "@/lib/api/client";

export type Source = Outputs["knowledge"]["get"];

/** A control's `disabledReason`: false for those who may change the source. */
export const whyLocked = ({ permissions }: Source) =>
  !permissions.includes("manage") && "This needs the manager role on the knowledge source.";

export const downloadHref = (source: string, document: string) =>
  `/api/v1/knowledge/${source}/download?${new URLSearchParams({ document })}`;
