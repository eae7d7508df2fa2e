import { CircleAlert, CircleCheck } from "lucide-react";
import Link from "next/link";
import type { Problem } from "@/lib/features/agents/problems";
import { distinctProblems, partWith } from "../faults";

const CHECKS = {
  models: "Each step has a model, with its key",
  placeholders: "Placeholders name earlier steps",
  skills: "Skills are available, and no version is blocked",
  tools: "Tools are bound to configs, with their credentials, and knowledge to sources",
  policies: "Repositories' policies allow it",
  tests: "Its skills have passed their tests in this agent",
  access: "All of it is shared with you",
};

function checkOf({ code, tool, knowledge }: Problem): keyof typeof CHECKS {
  if (code === "part_not_shared") return "access";
  if (code === "version_unapproved" || code === "agent_not_allowed") return "policies";
  if (code === "tests_not_passed") return "tests";
  if (code === "placeholder_unknown") return "placeholders";
  return tool || knowledge ? "tools" : code.startsWith("model_") ? "models" : "skills";
}

type ChecklistProps = { problems: Problem[]; requireTests?: boolean; onJump?: (problem: Problem) => void };

export function Checklist({ problems, requireTests, onJump }: ChecklistProps) {
  const closed = problems.some((problem) => checkOf(problem) === "access");
  return (
    <ul aria-label="Checks" className="space-y-1.5">
      {Object.entries(CHECKS).map(([check, title]) => {
        const found = distinctProblems(problems.filter((problem) => checkOf(problem) === check));
        // A missing grant also shows under its part, and a closed step tells nothing: neither may look like a pass.
        if (found.length === 0 && (check === "access" || closed)) return null;
        if (found.length === 0 && check === "tests" && !requireTests) return null;
        return (
          <li key={check} className="flex gap-2">
            {found.length > 0 ? (
              <CircleAlert role="img" aria-label="Failed" className="mt-0.5 size-4 shrink-0 text-danger" />
            ) : (
              <CircleCheck role="img" aria-label="Passed" className="mt-0.5 size-4 shrink-0 text-success" />
            )}
            <div className="wrap-anywhere min-w-0 space-y-1">
              <p className={found.length > 0 ? "font-medium text-danger" : undefined}>{title}</p>
              {found.map(([key, [problem]]) => {
                const place = check === "access" ? problem.step : `${problem.step} › ${partWith(problem)}`;
                return (
                  <p key={key} className="text-xs">
                    {onJump ? (
                      <button type="button" className="text-left text-accent underline" onClick={() => onJump(problem)}>
                        {place}
                      </button>
                    ) : (
                      <span className="text-muted">{place}</span>
                    )}
                    : {problem.message}{" "}
                    {problem.link && (
                      <Link href={problem.link} prefetch={false} className="link">
                        Open its tests
                      </Link>
                    )}
                  </p>
                );
              })}
            </div>
          </li>
        );
      })}
    </ul>
  );
}
