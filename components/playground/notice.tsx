import { Info, TriangleAlert } from "lucide-react";
import { cn } from "@/components/ui/cn";

export function Notice({ text, warns }: { text: string; warns: boolean }) {
  const Icon = warns ? TriangleAlert : Info;
  return (
    <p className={cn("flex gap-1.5 text-xs", warns ? "text-warning" : "text-muted")}>
      <Icon className="mt-px size-3.5 shrink-0" />
      <span className="wrap-anywhere">{text}</span>
    </p>
  );
}

export function PrunedNotice() {
  return <Notice warns={false} text="This run is past the retention period, so its trace detail was removed." />;
}
