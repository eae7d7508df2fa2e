import { useQuery } from "@tanstack/react-query";
import { CircleAlert, CircleCheck, X } from "lucide-react";
import { api } from "@/components/shell/api";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { formatCount, formatNumber } from "@/components/ui/format";
import { IconButton } from "@/components/ui/icon-button";
import { Select } from "@/components/ui/select";
import { Status } from "@/components/ui/status";
import type { Attachment } from "@/lib/features/agents/agent-definition";
import { formatSkillRef, LATEST, parseSkillRef } from "@/lib/features/skills/skill-ref";
import { changeAttachment } from "../draft-edits";
import { type CheckedRepository, useEditor, useStep } from "../editor/editor-context";
import { useJumpTarget } from "../editor/use-place";
import { FaultNotice } from "../fault-notice";
import { SourceBindings } from "../knowledge/source-bindings";
import { ToolBindings } from "../tools/tool-bindings";

type RepositoryCardProps = { attachment: Attachment; card: CheckedRepository; index: number };

export function RepositoryCard({ attachment, card, index }: RepositoryCardProps) {
  const { readOnly } = useEditor();
  const { editStep } = useStep();
  const { skill, at } = parseSkillRef(attachment.ref);
  const { title, members, withheld, others, faulty } = card;
  const inUse = useQuery(api.skills.filters.queryOptions()).data?.labels ?? [];
  const labels = [...new Set([...inUse.filter((label) => label !== LATEST), ...(at === null ? [] : [String(at)])])];
  const except = attachment.except ?? [];
  const edit = (change: (attachment: Attachment) => Partial<Attachment>) =>
    editStep((step) => changeAttachment(step, index, (held) => ({ ...held, ...change(held) })));
  const sound = withheld === 0 && faulty.length === 0;

  return (
    <Card
      {...useJumpTarget(title)}
      role="group"
      aria-label={title}
      tone={sound ? undefined : "danger"}
      className="divide-y"
    >
      <div className="space-y-1.5 px-3 py-2.5">
        <div className="flex flex-wrap items-center gap-x-1 gap-y-1.5">
          <div className="flex min-w-0 flex-1 basis-48 items-center gap-2.5 pr-2">
            <h3 className="truncate font-medium text-base">{title}</h3>
            {withheld === 0 ? (
              <Status tone="success" icon={CircleCheck}>
                Ready
              </Status>
            ) : (
              <Status tone="danger" icon={CircleAlert}>
                {formatNumber(withheld)} withheld
              </Status>
            )}
          </div>
          <Select
            aria-label="Version"
            className="w-48"
            disabled={Boolean(readOnly)}
            value={at ?? ""}
            onChange={({ target }) => edit(() => ({ ref: formatSkillRef({ skill, at: target.value || null }) }))}
          >
            <option value="">Latest</option>
            {labels.map((label) => (
              <option key={label} value={label}>
                Follow {label}
              </option>
            ))}
          </Select>
          {!readOnly && (
            <IconButton
              icon={X}
              label={`Remove ${title}`}
              onClick={() => editStep((step) => ({ ...step, skills: step.skills.toSpliced(index, 1) }))}
            />
          )}
        </div>
        <p className="text-muted">
          {formatCount(members, "skill")}. New ones join the draft, and a release fixes the list.
          {others > 0 &&
            ` Not included: ${formatNumber(others)}, being without the label, left out or attached on their own.`}
          {except.length > 0 && !readOnly && (
            <button type="button" className="link ml-2" onClick={() => edit(() => ({ except: undefined }))}>
              Bring back the {formatNumber(except.length)} left out
            </button>
          )}
        </p>
      </div>
      <ToolBindings
        bindings={attachment.bindings}
        checked={card.bindings}
        onChange={(change) => edit(({ bindings }) => ({ bindings: change(bindings) }))}
      />
      <SourceBindings
        attachment={attachment}
        checked={card.sources}
        onChange={(change) => edit(({ knowledge = {} }) => ({ knowledge: change(knowledge) }))}
      />
      {faulty.map(({ skillId, skill, ...fault }) => (
        <FaultNotice key={skillId} fault={fault}>
          {!readOnly && (
            <Button size="sm" onClick={() => edit((held) => ({ except: [...(held.except ?? []), skillId] }))}>
              Leave out {skill}
            </Button>
          )}
        </FaultNotice>
      ))}
    </Card>
  );
}
