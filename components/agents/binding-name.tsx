import { CircleAlert, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import type { Fault } from "@/lib/features/agents/problems";
import { FAULT_TITLES } from "./faults";

/** The first cell of a tool's or a source's row. A fault takes the icon's place. */
export function BindingName({ icon: Icon, fault, children }: { icon: LucideIcon; fault?: Fault; children: ReactNode }) {
  return (
    <div className="flex min-w-0 items-center gap-2 @max-md:col-span-full">
      {fault ? (
        <CircleAlert role="img" aria-label={FAULT_TITLES[fault.code]} className="size-3.5 shrink-0 text-danger" />
      ) : (
        <Icon className="size-3.5 shrink-0 text-muted" />
      )}
      <div className="min-w-0 text-xs">{children}</div>
    </div>
  );
}
