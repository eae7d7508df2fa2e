import { Plus, X } from "lucide-react";
import { Button } from "@/components/ui/button";
import { IconButton } from "@/components/ui/icon-button";
import { Input } from "@/components/ui/input";
import { argumentsIn, splitCommandLine } from "./split-command-line";

type ArgumentsFieldProps = { script: string; args: string[]; onChange(args: string[]): void };

export function ArgumentsField({ script, args, onChange }: ArgumentsFieldProps) {
  const replace = (index: number, ...values: string[]) => onChange(args.toSpliced(index, 1, ...values));
  return (
    <fieldset className="min-w-0 space-y-1.5">
      <legend className="font-medium">Arguments</legend>
      {args.map((arg, index) => {
        const words = splitCommandLine(arg) ?? [];
        return (
          // biome-ignore lint/suspicious/noArrayIndexKey: An argument is known only by its position.
          <div key={index} className="flex gap-1">
            <Input
              aria-label={`Argument ${index + 1}`}
              className="font-mono"
              spellCheck={false}
              autoFocus={arg === "" && index === args.length - 1}
              value={arg}
              onChange={({ target }) => replace(index, target.value)}
            />
            {words.length > 1 && (
              <Button tooltip="Read it as a command line" onClick={() => replace(index, ...argumentsIn(words, script))}>
                Split
              </Button>
            )}
            <IconButton icon={X} label={`Remove argument ${index + 1}`} onClick={() => replace(index)} />
          </div>
        );
      })}
      <Button size="sm" icon={Plus} onClick={() => onChange([...args, ""])}>
        Add argument
      </Button>
      <p className="text-muted text-xs">
        Each is passed as written, with no shell. A pasted command line can be split.
      </p>
    </fieldset>
  );
}
