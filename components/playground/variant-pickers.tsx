import { skipToken, useQuery } from "@tanstack/react-query";
import { api } from "@/components/shell/api";
import { Combobox } from "@/components/ui/combobox";
import type { PickerItem } from "@/components/ui/picker";
import type { SkillChoice } from "./offer";
import { versionText } from "./version-text";

/** The empty value stands for the agent's own. With `own`, which names it, it can be picked. */
type PickerProps = { value: string; onSelect(value: string): void; own?: string };

const ownItem = (label?: string) => (label ? [{ value: "", label }] : []);

export function ModelPicker({ own, ...props }: PickerProps) {
  const { data, isPending, error } = useQuery(api.models.list.queryOptions());
  const items = (data?.items ?? []).map(({ name, model, keyMissing }) => ({
    value: name,
    label: name,
    description: model,
    disabledReason: keyMissing && "It has no key yet.",
  }));
  return (
    <Combobox
      {...props}
      searchLabel="Search models"
      loading={isPending}
      error={error}
      items={[...ownItem(own), ...items]}
    />
  );
}

export function VersionPicker({ skill, own, ...props }: PickerProps & { skill: SkillChoice | undefined }) {
  const ref = skill?.skillId;
  const { data, isLoading, error } = useQuery(api.skills.versions.queryOptions({ input: ref ? { ref } : skipToken }));
  const items = (data?.items ?? []).map(({ version, message, labels, blockedReason }) => ({
    value: String(version),
    label: versionText(version),
    description: message,
    meta: labels.join(", "),
    disabledReason: blockedReason !== null && `Blocked: ${blockedReason}`,
  }));
  return (
    <Combobox
      {...props}
      searchLabel="Search versions"
      loading={isLoading}
      error={error}
      items={[...ownItem(own), ...items]}
    />
  );
}

export function skillItems(choices: SkillChoice[]): PickerItem[] {
  return choices.map(({ skill, version, skillId }) => ({
    value: skill,
    label: skill,
    meta: version !== null && versionText(version),
    disabledReason: !skillId && "Trying its versions needs use on its repository.",
  }));
}
