import { createSerializer, parseAsInteger, parseAsString, parseAsStringLiteral } from "nuqs";
import { OUTCOMES } from "@/lib/features/usage/outcomes";

export const RUN_STATUSES = ["running", "waiting", "completed", "failed", "stopped"] as const;

export const runFilterParams = {
  agent: parseAsString,
  /** `repository/name` */
  skill: parseAsString,
  version: parseAsInteger,
  outcome: parseAsStringLiteral(OUTCOMES),
  /** A number, `any` or `draft`. */
  release: parseAsString,
  status: parseAsStringLiteral(RUN_STATUSES),
};

const serialize = createSerializer(runFilterParams);

export const runsHref = (filters: Parameters<typeof serialize>[1]) => serialize("/runs", filters);

export const runHref = (id: string) => `/runs/${encodeURIComponent(id)}`;
