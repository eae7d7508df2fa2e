import { useMutation } from "@tanstack/react-query";
import { Play } from "lucide-react";
import { useRouter } from "next/navigation";
import { useQueryState } from "nuqs";
import { useState } from "react";
import { useEditor } from "@/components/agents/editor/editor-context";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Dialog } from "@/components/ui/dialog";
import { errorMessage } from "@/components/ui/error-message";
import { Field } from "@/components/ui/field";
import { formatList } from "@/components/ui/format";
import { Textarea } from "@/components/ui/textarea";
import { DOCK_ID } from "./docked-playground";
import { boundTools } from "./offer";
import { playgroundHref } from "./playground-params";
import { submitOnEnter } from "./send-key";
import { startConversation } from "./start-conversation";
import { useCanned } from "./use-canned";

type RunStepButtonProps = {
  step: string;
  /** The earlier steps whose output this one uses. */
  needs: string[];
};

/** For the agent editor. What was typed stays, so that the step can be tried again after an edit. */
export function RunStepButton({ step, needs }: RunStepButtonProps) {
  const { agent, autosave, check } = useEditor();
  const router = useRouter();
  const [, setConversationId] = useQueryState("conversation");
  const [open, setOpen] = useState(false);
  const [message, setMessage] = useState("");
  const [typed, setTyped] = useState(new Map<string, string>());
  const [allCanned = {}] = useCanned({ agent: agent.name, id: null, runs: [] });
  const tools = boundTools(check.steps.filter(({ name }) => name === step));
  const canned = Object.entries(allCanned).filter(([tool]) => tools.includes(tool));
  const run = useMutation({
    meta: { keepsQueries: true },
    async mutationFn() {
      await autosave.flush();
      const outputs = Object.fromEntries(needs.map((name) => [name, typed.get(name) ?? ""]));
      return startConversation({
        name: agent.name,
        draft: true,
        message,
        variant: { step, outputs },
        canned: Object.fromEntries(canned),
      });
    },
    onSuccess(conversation) {
      setOpen(false);
      if (document.getElementById(DOCK_ID)) void setConversationId(conversation);
      else router.push(playgroundHref({ agent: agent.name, conversation }));
    },
  });
  const unready = !message.trim() && "Write a message first.";

  return (
    <>
      <Button size="sm" icon={Play} onClick={() => setOpen(true)}>
        Run this step
      </Button>
      <Dialog
        open={open}
        onOpenChange={setOpen}
        title={`Run ${step} alone`}
        description="Starts a conversation in the playground in which no other step runs."
        onSubmit={() => unready || run.isPending || run.mutate()}
        bodyClassName="flex flex-col gap-4"
        footer={
          <>
            <Button onClick={() => setOpen(false)}>Cancel</Button>
            <Button type="submit" variant="primary" loading={run.isPending} disabledReason={unready}>
              Run step
            </Button>
          </>
        }
      >
        {needs.map((name) => (
          <Field key={name} label={`Output of ${name}`} hint={`Takes the place of {{steps.${name}.output}}.`}>
            <Textarea
              value={typed.get(name) ?? ""}
              onChange={({ target }) => setTyped(new Map(typed).set(name, target.value))}
            />
          </Field>
        ))}
        <Field label="Message">
          <Textarea
            rows={2}
            value={message}
            onChange={({ target }) => setMessage(target.value)}
            onKeyDown={submitOnEnter}
          />
        </Field>
        {canned.length > 0 && (
          <Callout tone="warning">With the canned results of {formatList(canned.map(([tool]) => tool))}.</Callout>
        )}
        {run.error && (
          <Callout tone="danger" title="The step was not run">
            {errorMessage(run.error)}
          </Callout>
        )}
      </Dialog>
    </>
  );
}
