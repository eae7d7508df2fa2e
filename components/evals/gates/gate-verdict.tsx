import { CircleCheck, CircleDashed, CircleX } from "lucide-react";
import Link from "next/link";
import { Callout } from "@/components/ui/callout";
import { cn } from "@/components/ui/cn";
import { formatList } from "@/components/ui/format";
import type { Outputs } from "@/lib/api/client";

const MARKS = {
  passed: { Icon: CircleCheck, colour: "text-success" },
  failed: { Icon: CircleX, colour: "text-danger" },
  missing: { Icon: CircleDashed, colour: "text-muted" },
};

type GateVerdictProps = {
  gate: Outputs["gates"]["ofVersion"];
  version: number;
  /** The label at stake. By default, all that are gated. */
  label?: string;
  /** The Tests tab, when this is shown elsewhere. */
  href?: string;
  /** For a dialog on the skill's own page, which following the link would leave open. */
  onLeave?: () => void;
};

/** Shows nothing where no gate applies. */
export function GateVerdict({ gate, version, label, href, onLeave }: GateVerdictProps) {
  const labels = gate.labels.filter((gated) => gated === (label ?? gated));
  if (labels.length === 0) return null;
  const names = formatList(labels.map((name) => `“${name}”`));
  return (
    <section aria-label="Test gate">
      <Callout
        tone={gate.passed ? "success" : "warning"}
        title={
          gate.passed
            ? `Version ${version} passes the tests for ${names}`
            : `${names} cannot move to version ${version} until its tests pass`
        }
      >
        <ul className="mt-1 space-y-1">
          {gate.checks.map(({ outcome, message }) => {
            const { Icon, colour } = MARKS[outcome];
            return (
              <li key={message} className="flex gap-1.5">
                <Icon className={cn("mt-0.5 size-3.5 shrink-0", colour)} />
                {message}
              </li>
            );
          })}
        </ul>
        {gate.running && <p className="mt-1 text-muted">A test is running.</p>}
        {href && (
          <Link href={href} onNavigate={onLeave} prefetch={false} className="link mt-1 inline-block">
            Open its tests
          </Link>
        )}
      </Callout>
    </section>
  );
}
