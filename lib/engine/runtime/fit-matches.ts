import { sliceByTokens } from "tokenx";
import { estimateTokens } from "@/lib/engine/estimate-tokens";
import { searchSkillsTool } from "./built-in-tools";
import { type CatalogEntry, catalogLine } from "./prompt-markup";
import { matchesText, SEARCH_CATALOG_TEXT } from "./prompt-wording";
import { defineTool } from "./tool-definition";

/** A description that is cut shorter no longer says what its skill is for. */
const SHORTEST_CUT = 60;

const SPENT_ON_SEARCH = estimateTokens(SEARCH_CATALOG_TEXT + matchesText([])) + defineTool(searchSkillsTool).tokens;

/**
 * The best matches that cost no more than a catalog within the budget, with descriptions cut to an even share of it.
 * The very best is listed whatever the budget.
 */
export function fitMatches(matches: CatalogEntry[], budget: number): CatalogEntry[] {
  const fitted: CatalogEntry[] = [];
  let room = budget - SPENT_ON_SEARCH;
  for (const match of matches) {
    const entry = cut(match, Math.max(SHORTEST_CUT, Math.floor(room / (matches.length - fitted.length))));
    room -= costOf(entry);
    if (room < 0 && fitted.length > 0) break;
    fitted.push(entry);
  }
  return fitted;
}

const costOf = (entry: CatalogEntry) => estimateTokens(`${catalogLine(entry)}\n`) + 1;

function cut({ name, description }: CatalogEntry, tokens: number): CatalogEntry {
  const excess = costOf({ name, description }) - tokens;
  if (excess <= 0) return { name, description };
  const kept = Math.max(0, estimateTokens(description) - excess - 1);
  return { name, description: `${sliceByTokens(description, 0, kept).toWellFormed().trimEnd()}…` };
}
