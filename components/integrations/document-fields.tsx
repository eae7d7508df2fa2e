"use client";

import { ClipboardPaste, FileUp, Link } from "lucide-react";
import { useFormContext } from "react-hook-form";
import { Field } from "@/components/ui/field";
import { fieldRule, LITERAL_TEXT, TRIMMED } from "@/components/ui/field-rule";
import { Input } from "@/components/ui/input";
import { SegmentedControl } from "@/components/ui/segmented-control";
import { Textarea } from "@/components/ui/textarea";
import { addressSchema } from "@/lib/features/field-schemas";

export interface DocumentValues {
  source: "address" | "file" | "text";
  documentUrl: string;
  files?: FileList;
  text: string;
}

const SOURCES = [
  { value: "address", label: "Address", icon: Link },
  { value: "file", label: "File", icon: FileUp },
  { value: "text", label: "Paste", icon: ClipboardPaste },
] as const;

/** Empty when the stored document is to be kept. */
export async function documentToSend({ source, documentUrl, files, text }: DocumentValues, storedUrl?: string | null) {
  if (source === "address") return documentUrl && documentUrl !== storedUrl ? { documentUrl } : {};
  return { document: source === "file" ? await files?.[0]?.text() : text || undefined };
}

export function DocumentFields({ replacing }: { replacing: boolean }) {
  const { register, watch, setValue, formState } = useFormContext<DocumentValues>();
  const { errors } = formState;
  const source = watch("source");
  const hint = `OpenAPI 3.0 or 3.1, as JSON or YAML. ${replacing ? "Leave this as it is to keep the current document." : "Each operation becomes a tool."}`;
  return (
    <fieldset className="min-w-0 space-y-2">
      <legend className="mb-1.5 font-medium">Document</legend>
      <SegmentedControl
        label="Where the document comes from"
        value={source}
        onValueChange={(value) => setValue("source", value)}
        options={SOURCES}
      />
      {source === "address" && (
        <Field hideLabel label="Document address" hint={hint} error={errors.documentUrl?.message}>
          <Input
            {...LITERAL_TEXT}
            inputMode="url"
            placeholder="https://api.example.com/openapi.json"
            {...register("documentUrl", {
              ...TRIMMED,
              validate: (url) => (replacing && !url) || fieldRule(addressSchema)(url),
            })}
          />
        </Field>
      )}
      {source === "file" && (
        <Field hideLabel label="Document file" hint={hint} error={errors.files?.message}>
          <Input
            type="file"
            accept=".json,.yaml,.yml"
            className="pl-0 file:mr-3 file:h-full file:border-border-strong file:border-r file:bg-subtle file:px-3 file:font-medium"
            {...register("files", { required: !replacing && "Choose a file", shouldUnregister: true })}
          />
        </Field>
      )}
      {source === "text" && (
        <Field hideLabel label="Document text" hint={hint} error={errors.text?.message}>
          <Textarea
            {...LITERAL_TEXT}
            rows={6}
            placeholder="openapi: 3.1.0"
            className="max-h-48 font-mono text-xs"
            {...register("text", { required: !replacing && "Paste the document" })}
          />
        </Field>
      )}
    </fieldset>
  );
}
