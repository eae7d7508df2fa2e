import Link from "next/link";
import { useState } from "react";
import { CodeBlock } from "@/components/ui/code-block";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Section } from "@/components/ui/section";
import { SegmentedControl } from "@/components/ui/segmented-control";
import { useEditor } from "../editor/editor-context";
import { requestTexts } from "./request-text";

const FORMS = [
  { value: "curl", label: "curl" },
  { value: "cli", label: "CLI" },
] as const;

export function RequestSection() {
  const { agent } = useEditor();
  const [form, setForm] = useState<"curl" | "cli">("curl");
  const [message, setMessage] = useState(agent.suggestedPrompts[0] ?? "");
  return (
    <Section
      title="Call the live release"
      actions={<SegmentedControl label="Command" value={form} onValueChange={setForm} options={FORMS} />}
    >
      <Field label="Message to send" hideLabel>
        <Input placeholder="Hello" value={message} onChange={({ target }) => setMessage(target.value)} />
      </Field>
      <CodeBlock code={requestTexts(location.origin, agent.name, message.trim() || "Hello")[form]} />
      <p className="text-muted text-xs">
        Set <code className="font-mono">SKILLYARD_API_KEY</code> to a key from{" "}
        <Link href="/keys" className="text-accent underline">
          API keys
        </Link>
        . Its owner needs the runner role on this agent.
      </p>
    </Section>
  );
}
