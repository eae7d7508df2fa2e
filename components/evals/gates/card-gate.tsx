import Link from "next/link";
import { useEditor, useStep } from "@/components/agents/editor/editor-context";
import { FaultNotice } from "@/components/agents/fault-notice";
import { Button } from "@/components/ui/button";

/** The tests that a card's skill still has to pass before a release. It runs in the playground meanwhile. */
export function CardGate({ skill }: { skill: string }) {
  const { problems } = useEditor().check;
  const { name } = useStep().step;
  return problems
    .filter((problem) => problem.code === "tests_not_passed" && problem.step === name && problem.skill === skill)
    .map((problem) => (
      <FaultNotice key={problem.message} fault={problem} advice="That stops a release, but not the playground.">
        {problem.link && (
          <Button asChild size="sm">
            <Link href={problem.link}>Open its tests</Link>
          </Button>
        )}
      </FaultNotice>
    ));
}
