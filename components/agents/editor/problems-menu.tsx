import { ChevronDown, CircleAlert } from "lucide-react";
import { Badge } from "@/components/ui/badge";
import { formatCount } from "@/components/ui/format";
import { Menu, MenuItem, MenuLabel, MenuSeparator } from "@/components/ui/menu";
import { distinctProblems, FAULT_TITLES, partWith } from "../faults";
import { useEditor } from "./editor-context";
import { usePlace } from "./use-place";

export function ProblemsMenu() {
  const { check, agent } = useEditor();
  const { showStep } = usePlace();
  const draft = distinctProblems(check.problems);
  const live = distinctProblems(check.liveProblems);
  if (draft.length + live.length === 0) return null;

  const items = (groups: typeof draft) =>
    groups.map(([key, [problem]]) => (
      <MenuItem key={key} onSelect={() => showStep(problem.step, partWith(problem))}>
        <span className="font-medium">{FAULT_TITLES[problem.code]}</span>
        <span className="wrap-anywhere block text-muted text-xs">
          {problem.step} › {partWith(problem)}
        </span>
        <span className="wrap-anywhere line-clamp-3 text-xs">{problem.message}</span>
      </MenuItem>
    ));
  const counts = [
    draft.length > 0 && formatCount(draft.length, "problem"),
    live.length > 0 && `${draft.length > 0 ? live.length : formatCount(live.length, "problem")} live`,
  ];
  const trigger = (
    <button type="button" className="flex rounded-[5px]">
      <Badge tone="danger" icon={CircleAlert}>
        {counts.filter(Boolean).join(", ")} <ChevronDown className="inline size-3" />
      </Badge>
    </button>
  );
  return (
    <Menu trigger={trigger} align="start">
      {draft.length > 0 && <MenuLabel>In the draft</MenuLabel>}
      {items(draft)}
      {draft.length > 0 && live.length > 0 && <MenuSeparator />}
      {live.length > 0 && <MenuLabel>In release {agent.liveRelease}, which is live</MenuLabel>}
      {items(live)}
    </Menu>
  );
}
