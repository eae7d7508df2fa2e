import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Plus, X } from "lucide-react";
import { useState } from "react";
import { CannotRun } from "@/components/playground/cannot-run";
import { api, hasCode } from "@/components/shell/api";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Dialog } from "@/components/ui/dialog";
import { EmptyState } from "@/components/ui/empty-state";
import { Picker } from "@/components/ui/picker";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { SkeletonRows } from "@/components/ui/skeleton";
import { isReady, pairWithCards } from "../skills/attachment-cards";
import { useEditor } from "./editor-context";
import { AfterActivation, BeforeActivation, type Preview } from "./preview-requests";

function usePreview(step: string, activate: string[]) {
  const input = { name: useEditor().agent.name, step, activate };
  return useQuery(api.agents.preview.queryOptions({ input, gcTime: 0, placeholderData: keepPreviousData }));
}

/** The skills that an activation would add to the request. */
function useActivatable(step: string): string[] {
  const { state, check } = useEditor();
  const attachments = state.draft.steps.find(({ name }) => name === step)?.skills ?? [];
  const { cards = [], repositories = [] } = check.steps.find(({ name }) => name === step) ?? {};
  const single = pairWithCards(attachments, cards).flatMap(({ attachment, card }) =>
    card?.skill && isReady(card) && !attachment.preload ? card.skill.name : [],
  );
  return [...single, ...repositories.flatMap(({ sample }) => sample)];
}

export function PreviewDialog({ step, onClose }: { step: string; onClose: () => void }) {
  const activatable = useActivatable(step);
  const [chosen, choose] = useState<string[]>();
  const active = chosen ?? activatable.slice(0, 1);
  const inactive = activatable.filter((name) => !active.includes(name));
  const before = usePreview(step, []);
  const after = usePreview(step, active);

  return (
    <Dialog
      open
      onOpenChange={onClose}
      size="full"
      title={`Preview of ${step}`}
      description="Exactly what the model gets in a new conversation. Token counts are estimates."
      bodyClassName="space-y-4"
    >
      {hasCode(before.error, "CONFLICT") ? (
        <CannotRun error={before.error} />
      ) : (
        <QueryBoundary query={before} skeleton={<SkeletonRows />}>
          {(first) => (
            <>
              <div className="flex flex-wrap items-center gap-2">
                <span className="font-medium">Activate</span>
                {active.map((name) => (
                  <Button
                    key={name}
                    size="sm"
                    aria-label={`Deactivate ${name}`}
                    onClick={() => choose(active.filter((other) => other !== name))}
                  >
                    {name} <X />
                  </Button>
                ))}
                <Picker
                  searchLabel="Search attached skills"
                  items={inactive.map((name) => ({ value: name, label: name }))}
                  onSelect={(name) => choose([...active, name])}
                  trigger={
                    <Button
                      size="sm"
                      variant="ghost"
                      icon={Plus}
                      disabledReason={inactive.length === 0 && "No other skill of this step is waiting for activation."}
                    >
                      Choose a skill
                    </Button>
                  }
                />
              </div>
              <Withheld skills={first.withheld} />
              <div className="grid gap-6 border-t pt-4 md:grid-cols-2">
                <BeforeActivation preview={first} />
                {active.length === 0 ? (
                  <EmptyState
                    icon={Plus}
                    title={activatable.length > 0 ? "Choose a skill to activate" : "No skill to activate"}
                    text="A skill that is ready and not preloaded adds its text and tools once it is activated."
                  />
                ) : (
                  <div aria-busy={after.isPlaceholderData} className="min-w-0 aria-busy:opacity-60">
                    <QueryBoundary query={after} skeleton={<SkeletonRows />}>
                      {(second) => <AfterActivation preview={second} before={first} />}
                    </QueryBoundary>
                  </div>
                )}
              </div>
            </>
          )}
        </QueryBoundary>
      )}
    </Dialog>
  );
}

function Withheld({ skills }: { skills: Preview["withheld"] }) {
  if (skills.length === 0) return null;
  return (
    <Callout tone="warning" title="Withheld from the model">
      <ul className="max-h-32 overflow-y-auto">
        {[...new Set(skills.map(({ name, reason }) => `${name}: ${reason}`))].map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
    </Callout>
  );
}
