import { CircleCheck, CircleDashed, CircleMinus, CircleX, TriangleAlert } from "lucide-react";
import { Status } from "@/components/ui/status";
import type { Attempt } from "./arms";

const LOOKS = {
  passed: { tone: "success", icon: CircleCheck, children: "Passed" },
  failed: { tone: "danger", icon: CircleX, children: "Failed" },
  error: { tone: "warning", icon: TriangleAlert, children: "Error" },
  ungraded: { icon: CircleDashed, children: "Not graded" },
  skipped: { icon: CircleMinus, children: "Skipped" },
} as const;

export function OutcomeStatus({ outcome }: Pick<Attempt, "outcome">) {
  return <Status {...LOOKS[outcome]} />;
}
