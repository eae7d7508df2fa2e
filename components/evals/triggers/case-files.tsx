import { useMutation, useQueries } from "@tanstack/react-query";
import { Download, FileJson, Upload } from "lucide-react";
import { useRef } from "react";
import { toast } from "sonner";
import { api } from "@/components/shell/api";
import { needsPermission } from "@/components/shell/needs-permission";
import { refOf, type Skill } from "@/components/skills/skill-address";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { errorMessage } from "@/components/ui/error-message";
import { formatCount } from "@/components/ui/format";
import {
  FILE_TOO_LARGE,
  readTriggerCases,
  TRIGGER_LIMITS,
  type TriggerCase,
  writeTriggerCases,
} from "@/lib/engine/evals/triggers/trigger-cases";
import type { Proposal } from "./review-cases-dialog";

type CaseFileProps = { skill: Skill; saved: TriggerCase[]; onRead(proposal: Proposal): void };

const FILES_LOOKED_AT = 10;

export function CaseFileButtons({ skill, saved, onRead }: CaseFileProps) {
  const input = useRef<HTMLInputElement>(null);
  const read = useMutation({
    meta: { keepsQueries: true },
    async mutationFn(file: File) {
      if (file.size > TRIGGER_LIMITS.fileBytes) throw new Error(FILE_TOO_LARGE);
      onRead({ origin: "imported", from: file.name, cases: readTriggerCases(await file.text()) });
    },
    onError: ({ message }, { name }) => toast.error(`${name} was not imported`, { description: message }),
  });

  function download() {
    const href = `data:application/json,${encodeURIComponent(writeTriggerCases(saved))}`;
    Object.assign(document.createElement("a"), { href, download: `${skill.name}-triggers.json` }).click();
  }

  return (
    <>
      <Button
        icon={Upload}
        tooltip='A JSON list of {"query", "should_trigger"}'
        disabledReason={needsPermission(skill.permissions, "use", "repository")}
        onClick={() => input.current?.click()}
      >
        Import
      </Button>
      <input
        ref={input}
        type="file"
        accept=".json"
        hidden
        aria-label="File of trigger cases"
        onChange={({ target }) => {
          if (target.files?.[0]) read.mutate(target.files[0]);
          target.value = "";
        }}
      />
      <Button icon={Download} disabledReason={saved.length === 0 && "There are no cases yet."} onClick={download}>
        Export
      </Button>
    </>
  );
}

/** The standard gives such a file no fixed name, so it is known by its content. */
export function BundledCases({ skill, saved, onRead }: CaseFileProps) {
  const paths = skill.files.filter((path) => /^evals\/[^/]+\.json$/.test(path)).slice(0, FILES_LOOKED_AT);
  const ref = refOf(skill, skill.version);
  const files = useQueries({
    queries: paths.map((path) => api.skills.readFile.queryOptions({ input: { ref, path } })),
  });
  const known = new Set(saved.map(({ query }) => query));
  return paths.map((path, index) => {
    const file = files[index]?.data;
    if (file?.kind !== "text" || !/^\s*\[/.test(file.text) || !file.text.includes('"should_trigger"')) return null;
    try {
      const cases = readTriggerCases(file.text).filter(({ query }) => !known.has(query));
      const review = (
        <Button
          size="sm"
          disabledReason={needsPermission(skill.permissions, "use", "repository")}
          onClick={() => onRead({ origin: "imported", from: path, cases })}
        >
          Review
        </Button>
      );
      return (
        cases.length > 0 && (
          <Callout key={path} icon={FileJson} action={review}>
            The skill's own {path} has {formatCount(cases.length, "case that is", "cases that are")} not saved here.
          </Callout>
        )
      );
    } catch (error) {
      return (
        <Callout key={path} tone="warning" title={`The cases in ${path} cannot be read`}>
          {errorMessage(error)}
        </Callout>
      );
    }
  });
}
