import { Cpu, Layers, Zap } from "lucide-react";
import { Badge } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { CodeBlock } from "@/components/ui/code-block";
import { Disclosure } from "@/components/ui/disclosure";
import type { Variant } from "@/lib/features/conversations/variant-schema";
import { versionText } from "./version-text";

type VariantProps = { variant: Variant | null | undefined };

function partsOf({ step, model, versions = {} }: Variant) {
  return [
    ...(step ? [{ icon: Layers, text: `Only step ${step}` }] : []),
    ...(model ? [{ icon: Cpu, text: `Model ${model}` }] : []),
    ...Object.entries(versions).map(([skill, version]) => ({ icon: Zap, text: `${skill} ${versionText(version)}` })),
  ];
}

export function VariantBadges({ variant, className }: VariantProps & { className?: string }) {
  return (
    <div className={cn("flex min-w-0 flex-wrap gap-1 empty:hidden", className)}>
      {partsOf(variant ?? {}).map(({ icon, text }) => (
        <Badge key={text} tone="accent" icon={icon}>
          {text}
        </Badge>
      ))}
    </div>
  );
}

/** Above a conversation that does not run the agent as it is set up. */
export function VariantBar({ variant }: VariantProps) {
  if (!variant || partsOf(variant).length === 0) return null;
  return (
    <section aria-label="Variant" className="max-h-[35%] shrink-0 overflow-y-auto border-b bg-subtle px-4 py-2">
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <span className="text-muted text-xs">This conversation runs</span>
        <VariantBadges variant={variant} />
      </div>
      {Object.entries(variant.outputs ?? {}).map(([step, text]) => (
        <Disclosure key={step} title={`Given as the output of ${step}`}>
          <CodeBlock code={text} />
        </Disclosure>
      ))}
    </section>
  );
}
