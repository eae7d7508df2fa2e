import { useState } from "react";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Combobox } from "@/components/ui/combobox";
import { Dialog } from "@/components/ui/dialog";
import { errorMessage } from "@/components/ui/error-message";
import { Field } from "@/components/ui/field";
import { RUN_SKILL_SCRIPT } from "@/lib/engine/runtime/skill-tool-names";
import type { Canned } from "./conversation-store";
import { activeSkills, type OfferedTool, type StepOffer } from "./offer";
import { useScriptFields } from "./scripts/use-script-fields";
import { ToolFieldInput } from "./tool-field-input";
import { fieldsOf, readArguments } from "./tool-fields";
import { type Chat, cannotSend } from "./use-chat";

type ToolFormProps = {
  chat: Chat;
  steps: StepOffer[];
  tools: OfferedTool[];
  canned?: Canned;
  first: OfferedTool;
  /** True when the person has picked `first` already, and so starts at its arguments. */
  picked: boolean;
  onSent(): void;
  onClose(): void;
};

export function ToolForm({ chat, steps, tools, canned, first, picked, onSent, onClose }: ToolFormProps) {
  const [tool, setTool] = useState(first);
  const [texts, setTexts] = useState(() => initialTexts(first));
  const [tried, setTried] = useState(false);
  const [failure, setFailure] = useState<string>();
  const isScript = tool.name === RUN_SKILL_SCRIPT;
  const script = useScriptFields(activeSkills(steps, tool.step, chat.runs), isScript, tried);
  const fields = isScript ? [] : fieldsOf(tool.inputSchema);
  const { input, problems } = isScript ? script : readArguments(tool.inputSchema, texts);
  const general = tried && !fields.some(({ name }) => name === null) ? problems.get(null) : undefined;
  const isCanned = canned !== undefined && Object.hasOwn(canned, tool.name);
  const manySteps = tools.some(({ step }) => step !== tool.step);

  function choose(key: string) {
    const chosen = tools.find((each) => each.key === key) ?? tool;
    setTool(chosen);
    setTexts(initialTexts(chosen));
    setTried(false);
    setFailure(undefined);
  }

  function submit() {
    setTried(true);
    if (problems.size > 0 || chat.sending || cannotSend(chat)) return;
    chat
      .send({ kind: "tool", step: tool.step, tool: tool.name, input, canned })
      .then(onSent, (error) => setFailure(errorMessage(error)));
  }

  return (
    <Dialog
      open
      onOpenChange={onClose}
      title="Call a tool"
      description={
        isCanned
          ? "This tool has a canned result, so it is not called. The model sees that result."
          : "This is a real call. It takes the same path as a model's, and the model sees its result."
      }
      onSubmit={submit}
      bodyClassName="flex flex-col gap-4"
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" loading={chat.sending} disabledReason={cannotSend(chat)}>
            Call tool
          </Button>
        </>
      }
    >
      <Field label="Tool" hint={tool.description} aside={originOf(tool)} className="wrap-anywhere">
        <Combobox
          value={tool.key}
          onSelect={choose}
          searchLabel="Search tools"
          items={tools.map((each) => ({
            value: each.key,
            label: manySteps ? `${each.name} (${each.step})` : each.name,
            description: each.description,
            meta: originOf(each),
          }))}
        />
      </Field>
      {fields.map((field, index) => (
        <ToolFieldInput
          key={`${tool.key} ${field.name}`}
          field={field}
          autoFocus={picked && tool === first && index === 0}
          text={texts[index] ?? ""}
          problem={tried ? problems.get(field.name) : undefined}
          onChange={(text) => setTexts(texts.with(index, text))}
        />
      ))}
      {isScript ? script.fields : fields.length === 0 && <p className="text-muted">This tool takes no arguments.</p>}
      {tool.approval === "ask" && !isCanned && (
        <Callout tone="neutral">You will be asked to approve the call before it is made.</Callout>
      )}
      {tool.approval === "deny" && <Callout tone="warning">This agent is set to deny calls to this tool.</Callout>}
      {(general ?? failure) && <Callout tone="danger">{general ?? failure}</Callout>}
    </Dialog>
  );
}

function initialTexts({ inputSchema }: OfferedTool): string[] {
  return fieldsOf(inputSchema).map(({ initial }) => initial);
}

function originOf({ builtIn, skill }: OfferedTool): string {
  if (builtIn) return "Built in";
  return skill ? `From ${skill}` : "Direct tool";
}
