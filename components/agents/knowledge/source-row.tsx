import { BookOpen, X } from "lucide-react";
import Link from "next/link";
import { Combobox } from "@/components/ui/combobox";
import { passesFocusOn } from "@/components/ui/focus-trail";
import { formatCount } from "@/components/ui/format";
import { IconButton } from "@/components/ui/icon-button";
import { BindingName } from "../binding-name";
import { type CheckedSource, useEditor } from "../editor/editor-context";
import { BINDING_COLUMNS } from "../tools/binding-row";
import { NEW_SOURCE } from "./new-source-dialog";
import { useSources } from "./use-sources";

/** `name` is what the skill calls the source. */
export interface SourceActions {
  bind(name: string, source: string): void;
  remove(name: string): void;
  create(name: string, proposed?: string): void;
}

type SourceRowProps = { name: string; source: string | null; checked?: CheckedSource; actions: SourceActions };

export function SourceRow({ name, source, checked, actions }: SourceRowProps) {
  const { readOnly } = useEditor();
  const { sources, picker } = useSources();
  const documents = sources.find((candidate) => candidate.name === source)?.documents;
  return (
    <div ref={passesFocusOn} className={BINDING_COLUMNS}>
      <BindingName icon={BookOpen} fault={checked?.fault}>
        <p className="wrap-anywhere font-mono">{name}</p>
        {documents !== undefined && (
          <Link
            prefetch={false}
            href={`/knowledge/${source}`}
            className={documents > 0 ? "text-muted hover:underline" : "text-warning underline"}
          >
            {documents > 0 ? formatCount(documents, "document") : "No documents yet. Add some"}
          </Link>
        )}
      </BindingName>
      <Combobox
        {...picker}
        aria-label={`Source for ${name}`}
        className="col-span-2"
        disabled={Boolean(readOnly)}
        value={source}
        items={[...picker.items, NEW_SOURCE]}
        onSelect={(value) => (value === NEW_SOURCE.value ? actions.create(name) : actions.bind(name, value))}
      />
      {!checked?.required && !readOnly && (
        <IconButton icon={X} label={`Remove the source ${name}`} onClick={() => actions.remove(name)} />
      )}
    </div>
  );
}
