import { CodeBlock } from "@/components/ui/code-block";
import { formatList, formatNumber } from "@/components/ui/format";
import { PropertyList } from "@/components/ui/property-list";
import type { EventOf } from "./run";
import { usageText } from "./usage-text";

type Compaction = EventOf<"conversation.compacted">;

export function compactionText({ before, after }: Compaction): string {
  return `${formatNumber(before)} → ${formatNumber(after)} tokens`;
}

export function CompactionDetails({ event }: { event: Compaction }) {
  return (
    <div className="flex flex-col gap-3">
      <PropertyList
        items={[
          { label: "Kept word for word", value: formatList(event.kept) || "No skill was active" },
          { label: "Used to summarize", value: usageText(event.usage) || "Not reported" },
        ]}
      />
      <CodeBlock title="Summary that the model now reads" code={event.summary} className="max-h-80" />
    </div>
  );
}
