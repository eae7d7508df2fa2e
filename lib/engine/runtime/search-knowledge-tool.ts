import { type BuiltInTool, findActive, objectOf, refusal, text } from "./built-in-tools";
import { writeBlock } from "./prompt-markup";
import { SEARCH_KNOWLEDGE } from "./skill-tool-names";

export const PASSAGES_SHOWN = 6;

export const searchKnowledgeTool: BuiltInTool = {
  name: SEARCH_KNOWLEDGE,
  description:
    "Searches a knowledge source of an active skill, and returns the best passages, each with where it is from.",
  inputSchema: objectOf({
    skill: text("The skill's name."),
    source: text("The source's name, as the skill lists it."),
    query: text("Words that the passage would hold."),
  }),
  pagesResult: true,
  async run(state, input) {
    const skill = findActive(state, String(input.skill));
    if (!skill) return refusal(`The skill "${input.skill}" is not active, so its sources cannot be searched.`);
    const sources = skill.knowledge ?? [];
    const source = sources.find(({ name }) => name === input.source);
    if (!source) {
      const known = sources.map(({ name }) => name).join(", ") || "none";
      return refusal(`The skill "${input.skill}" has no source "${input.source}". Its sources are: ${known}.`);
    }
    const passages = await source.search(String(input.query), PASSAGES_SHOWN);
    const blocks = passages.map(({ document, place, text }) =>
      writeBlock("passage", { document, ...(place && { place }) }, text),
    );
    return { output: blocks.join("\n") || "No passage matches those words.", isError: false };
  },
};
