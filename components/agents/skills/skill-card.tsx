import { CircleAlert, CircleCheck, X } from "lucide-react";
import Link from "next/link";
import { toast } from "sonner";
import type { Need } from "@/components/access/request-access";
import { CardGate } from "@/components/evals/gates/card-gate";
import { StepOverlap } from "@/components/evals/overlap/step-overlap";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { formatTokens } from "@/components/ui/format";
import { IconButton } from "@/components/ui/icon-button";
import { Skeleton } from "@/components/ui/skeleton";
import { Status } from "@/components/ui/status";
import { Switch } from "@/components/ui/switch";
import { type Attachment, sourcesOf } from "@/lib/features/agents/agent-definition";
import type { Fault } from "@/lib/features/agents/problems";
import { formatSkillRef, parseSkillRef, type SkillRef } from "@/lib/features/skills/skill-ref";
import { bindTools, changeAttachment } from "../draft-edits";
import { type CheckedCard, useEditor, useStep } from "../editor/editor-context";
import { useJumpTarget, usePlace } from "../editor/use-place";
import { FaultNotice } from "../fault-notice";
import { SourceBindings } from "../knowledge/source-bindings";
import { SourcePicker } from "../knowledge/source-picker";
import { ToolBindings } from "../tools/tool-bindings";
import { ToolPicker } from "../tools/tool-picker";
import { describeVersionChoice, VersionSelect } from "../version-select";
import { isReady, type PairedAttachment } from "./attachment-cards";
import { CardFix } from "./card-fix";
import { UpdateOffer } from "./update-offer";

export function SkillCard({ attachment, card, index }: Omit<PairedAttachment, "key">) {
  const { agent, readOnly, check } = useEditor();
  const { checked, editStep } = useStep();
  const { setPlace } = usePlace();
  const { skill: id, at } = parseSkillRef(attachment.ref);
  const title = card?.title ?? "the new skill";
  const mayUse =
    Boolean(card?.skill) &&
    !check.unusable.some(({ kind, name }) => kind === "repository" && name === card?.skill?.repository);
  const edit = (change: (attachment: Attachment) => Partial<Attachment>) =>
    editStep((step) => changeAttachment(step, index, (held) => ({ ...held, ...change(held) })));
  const chooseVersion = (at: SkillRef["at"]) => edit(() => ({ ref: formatSkillRef({ skill: id, at }) }));

  function remove() {
    editStep((step) => ({ ...step, skills: step.skills.filter((_, other) => other !== index) }));
    void setPlace({ focus: "skills" });
    const undo = () =>
      editStep((step) => ({
        ...step,
        skills: [...step.skills.slice(0, index), attachment, ...step.skills.slice(index)],
      }));
    toast(`Removed ${title}`, { action: { label: "Undo", onClick: undo } });
  }

  return (
    <Card
      {...useJumpTarget(card?.title)}
      role="group"
      aria-label={title}
      tone={card && !isReady(card) ? "danger" : undefined}
      className="divide-y"
    >
      <div className="space-y-1.5 px-3 py-2.5">
        <div className="flex flex-wrap items-center gap-x-1 gap-y-1.5">
          <div className="flex min-w-0 flex-1 basis-48 @max-md:basis-full items-center gap-2.5 pr-2">
            {card ? <CardTitle card={card} /> : <Status busy>Attaching</Status>}
          </div>
          {card?.skill && (
            <VersionSelect
              aria-label="Version"
              title={describeVersionChoice(at)}
              className={typeof at === "string" ? "w-48" : "w-32"}
              disabled={Boolean(readOnly)}
              skill={card.skill}
              at={at}
              onChoose={chooseVersion}
            />
          )}
          {!readOnly && <IconButton icon={X} label={`Remove ${title}`} onClick={remove} />}
        </div>
        {!card && <Skeleton className="h-13" />}
        {card?.version && (
          <>
            <p className="wrap-anywhere line-clamp-2 text-muted">{card.version.description}</p>
            {checked && card.version.description !== null && (
              <StepOverlap name={agent.name} step={checked.name} skill={card.ref} rivals={check.revision} />
            )}
            <UpdateOffer card={card} onPin={chooseVersion} />
            <div className="flex flex-wrap items-center gap-x-3">
              <Switch
                label="Preload"
                disabled={Boolean(readOnly)}
                checked={attachment.preload}
                onCheckedChange={(preload) => edit(() => ({ preload }))}
              />
              <span className="min-w-0 flex-1 text-muted text-xs @max-lg:order-last @max-lg:basis-full">
                {describeCost(card.version, attachment.preload)}
              </span>
              <div className="ml-auto flex">
                <ToolPicker
                  label="Add tool"
                  size="sm"
                  variant="ghost"
                  taken={[...Object.keys(attachment.bindings), ...card.bindings.map(({ tool }) => tool)]}
                  onPick={(tool) => edit(({ bindings }) => ({ bindings: bindTools(bindings, [tool], null) }))}
                />
                <SourcePicker
                  taken={[
                    ...sourcesOf(attachment).flat(),
                    ...card.sources.flatMap(({ name, required }) => (required ? name : [])),
                  ]}
                  onPick={(source) => edit(({ knowledge }) => ({ knowledge: { ...knowledge, [source]: source } }))}
                />
              </div>
            </div>
          </>
        )}
      </div>
      {card?.version && (
        <ToolBindings
          bindings={attachment.bindings}
          checked={card.bindings}
          onChange={(change) => edit(({ bindings }) => ({ bindings: change(bindings) }))}
        />
      )}
      {card?.version && (
        <SourceBindings
          attachment={attachment}
          checked={card.sources}
          onChange={(change) => edit(({ knowledge = {} }) => ({ knowledge: change(knowledge) }))}
        />
      )}
      {card?.faults.map((fault) => (
        <FaultNotice
          key={fault.message}
          fault={fault}
          advice={
            readOnly
              ? "An editor of this agent can fix this."
              : fault.code === "skill_unavailable" && mayUse && "You may use it, so your next edit restores it."
          }
          need={!readOnly && needOf(fault, card)}
        >
          {!readOnly && <CardFix fault={fault} skill={card.skill} onChoose={chooseVersion} onRemove={remove} />}
        </FaultNotice>
      ))}
      {card && <CardGate skill={card.title} />}
    </Card>
  );
}

const ROLE_THAT_FIXES: Partial<Record<Fault["code"], string>> = {
  skill_unavailable: "builder",
  version_unapproved: "publisher",
  agent_not_allowed: "admin",
};

function needOf({ code }: Fault, { skill }: CheckedCard): Need | undefined {
  const leastRole = ROLE_THAT_FIXES[code];
  return skill && leastRole ? { kind: "repository", name: skill.repository, leastRole } : undefined;
}

function CardTitle({ card }: { card: CheckedCard }) {
  const { skill } = card;
  return (
    <>
      <h3 title={card.title} className="truncate font-medium text-base">
        {skill ? (
          <Link prefetch={false} href={`/skills/${skill.repository}/${skill.name}`} className="hover:underline">
            <span className="font-normal text-muted">{skill.repository}/</span>
            {skill.name}
          </Link>
        ) : (
          card.title
        )}
      </h3>
      {skill?.archived && <Badge title="It is out of the catalog, and keeps working here.">Archived</Badge>}
      {isReady(card) ? (
        <Status tone="success" icon={CircleCheck}>
          Ready
        </Status>
      ) : (
        <Status tone="danger" icon={CircleAlert} title="The model is not offered this skill until the card is fixed.">
          Withheld
        </Status>
      )}
    </>
  );
}

function describeCost({ tokens, modelInvocable }: NonNullable<CheckedCard["version"]>, preload: boolean): string {
  const cost = formatTokens(tokens.preload);
  if (preload) return `Adds about ${cost} to every request`;
  if (!modelInvocable) return `Only a person can activate it, with /name. Then it adds about ${cost}`;
  return `Would add about ${cost} to every request`;
}
