import type { ApiClient } from "@/lib/api/client";

export const LEAVE_RULE = "Parental leave lasts eighteen weeks.";

export const leaveSkill = (knowledge = "handbook") => ({
  "leave/SKILL.md": `---\nname: leave\ndescription: Explains leave. Use when asked about time off.\nmetadata:\n  knowledge: "${knowledge}"\n---\nSearch first.\n`,
});

export async function addSource(api: ApiClient, name: string, rule = LEAVE_RULE) {
  await api.knowledge.create({ name });
  await api.knowledge.upload({ params: { name }, body: new File([`# Leave\n\n${rule}\n`], "benefits.md") });
}

export const searches = (skill = "leave", source = "handbook") => ({
  toolCalls: [{ name: "search_knowledge", input: { skill, source, query: "parental leave" } }],
});
