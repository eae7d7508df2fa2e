import { useMutation } from "@tanstack/react-query";
import { toast } from "sonner";
import { client } from "@/components/shell/api";
import { formatCount } from "@/components/ui/format";

type Addition = Parameters<typeof client.triggers.addCases>[0];

export const verdictText = (shouldTrigger: boolean) => (shouldTrigger ? "Should fire" : "Should not fire");

export const sayNotSaved = ({ message }: Error) => void toast.error("Nothing was saved", { description: message });

/** Says what became of every case. Those saved before with the opposite verdict change only on request. */
export function useAddCases() {
  const add = useMutation({
    mutationFn: ({ skillName: _, ...input }: Addition & { skillName: string }) => client.triggers.addCases(input),
    onSuccess({ added, duplicates, flipped, conflicts }, { ref, skillName }) {
      const description = duplicates > 0 && `${formatCount(duplicates, "prompt was", "prompts were")} saved already.`;
      if (added > 0) toast.success(`Saved ${formatCount(added, "trigger case")} for ${skillName}`, { description });
      else if (description) toast(description);
      if (flipped > 0) toast.success(`Changed the verdict of ${formatCount(flipped, "trigger case")}`);
      if (conflicts.length === 0) return;
      const flip = () => add.mutateAsync({ ref, skillName, cases: conflicts, flip: true }).catch(sayNotSaved);
      toast.warning(`${formatCount(conflicts.length, "prompt is", "prompts are")} saved with the opposite verdict`, {
        description: `${conflicts.length > 1 ? "The first: " : ""}“${conflicts[0]?.query.slice(0, 100)}”`,
        action: { label: "Change", onClick: flip },
        duration: Number.POSITIVE_INFINITY,
        closeButton: true,
      });
    },
  });
  return add;
}
