import { BookOpen } from "lucide-react";
import { SEARCH_KNOWLEDGE } from "@/lib/engine/runtime/skill-tool-names";
import { type ResultBlock, resultBlocks } from "./result-blocks";
import type { Call } from "./tool-call";

export const passagesOf = ({ name, output = "" }: Call) => (name === SEARCH_KNOWLEDGE ? resultBlocks(output) : []);

export const originOf = ({ attributes }: ResultBlock) =>
  [attributes.get("document"), attributes.get("place")].filter(Boolean).join(" · ");

export function Passages({ passages }: { passages: ResultBlock[] }) {
  return (
    <ol aria-label="Passages" className="flex flex-col gap-2">
      {passages.map((passage, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: A result never changes, and two passages can be alike.
        <li key={index} className="rounded-lg border bg-subtle px-3 py-2">
          <p className="wrap-anywhere flex gap-1.5 font-medium text-xs">
            <BookOpen className="mt-px size-3.5 shrink-0 text-muted" />
            {originOf(passage)}
          </p>
          <blockquote className="wrap-anywhere mt-1 max-h-48 overflow-y-auto whitespace-pre-wrap">
            {passage.text}
            {passage.cut && " …"}
          </blockquote>
        </li>
      ))}
    </ol>
  );
}
