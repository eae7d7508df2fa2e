import fc from "fast-check";
import { expect, test } from "vitest";
import { estimateTokens } from "@/lib/engine/estimate-tokens";
import { searchSkillsTool } from "./built-in-tools";
import { fitMatches } from "./fit-matches";
import { matchesText, SEARCH_CATALOG_TEXT } from "./prompt-wording";
import { defineTool } from "./tool-definition";

test("from a budget of 250, the matches and the means to search stay within it", () => {
  const piece = fc.constantFrom("Refund ", "an order. ", "<&>", "退款给买家", "🚀", "Änderung ", "12345", "\n");
  const description = fc.array(piece, { minLength: 1, maxLength: 200, size: "max" }).map((all) => all.join(""));
  const descriptions = fc.array(description, { minLength: 1, maxLength: 10 });
  const property = fc.property(descriptions, fc.integer({ min: 250, max: 3000 }), (texts, budget) => {
    const matches = texts.map((description, n) => ({ name: `skill-${n}`, description }));
    const fitted = fitMatches(matches, budget);
    const means = estimateTokens(SEARCH_CATALOG_TEXT) + defineTool(searchSkillsTool).tokens;
    expect(means + estimateTokens(matchesText(fitted))).toBeLessThanOrEqual(budget);
    expect(fitted[0].name).toBe("skill-0");
    expect(fitMatches(matches, 100_000)).toEqual(matches);
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});
