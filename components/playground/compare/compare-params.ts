import { createSerializer, type inferParserType, parseAsString } from "nuqs";
import { playgroundParams } from "../playground-params";
import { MODEL } from "../variant";

export const compareParams = {
  agent: playgroundParams.agent,
  version: playgroundParams.version,
  /** Without it, models are compared. */
  skill: parseAsString.withDefault(MODEL),
  /** Each side's version or model. */
  a: parseAsString.withDefault(""),
  b: parseAsString.withDefault(""),
  /** Each side's conversation. */
  left: parseAsString,
  right: parseAsString,
};

type CompareParams = inferParserType<typeof compareParams>;
export type Comparison = Pick<CompareParams, "skill" | "a" | "b">;

const serialize = createSerializer(compareParams);

export function compareHref(params: Partial<CompareParams>): string {
  return serialize("/playground/compare", params);
}

export function cannotCompare({ skill, a, b }: Comparison): string | false {
  return !(a && b) && `Choose two ${skill === MODEL ? "models" : "versions"} first.`;
}
