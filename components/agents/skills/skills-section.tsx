import { ChevronLeft, ChevronRight } from "lucide-react";
import { useState } from "react";
import { formatNumber } from "@/components/ui/format";
import { IconButton } from "@/components/ui/icon-button";
import { Section } from "@/components/ui/section";
import { wholeOf } from "@/lib/features/agents/whole-repository";
import { attachSkill, skillIdOf } from "../draft-edits";
import { useStep } from "../editor/editor-context";
import { useJumpTarget, usePlace } from "../editor/use-place";
import { pairWithCards } from "./attachment-cards";
import { CatalogBudget } from "./catalog-budget";
import { RepositoryCard } from "./repository-card";
import { RepositoryPicker } from "./repository-picker";
import { SkillCard } from "./skill-card";
import { SkillPicker } from "./skill-picker";

const PAGE_SIZE = 20;

export function SkillsSection() {
  const { step, checked, editStep } = useStep();
  const { focus, showStep } = usePlace();
  const paired = pairWithCards(step.skills, checked?.cards ?? []);
  const [chosenPage, setPage] = useState(0);
  const lastPage = Math.max(0, Math.ceil(paired.length / PAGE_SIZE) - 1);
  const page = Math.min(chosenPage, lastPage);
  const focusedPage = Math.floor(paired.findIndex(({ card }) => card?.title === focus) / PAGE_SIZE);
  if (focusedPage >= 0 && focusedPage !== page) setPage(focusedPage);
  const start = page * PAGE_SIZE;
  const shown = paired.slice(start, start + PAGE_SIZE);

  const picker = (
    <SkillPicker
      onPick={({ id, repository, name }) => {
        editStep((step) => attachSkill(step, { skill: id, at: null }));
        setPage(Math.floor(paired.length / PAGE_SIZE));
        void showStep(step.name, `${repository}/${name}`);
      }}
    />
  );
  return (
    <div {...useJumpTarget("skills")}>
      <Section
        title="Skills"
        description="The model sees names and descriptions, and activates what it needs."
        actions={
          <div className="flex flex-wrap justify-end gap-1">
            <RepositoryPicker
              onPick={(id) => editStep((step) => attachSkill(step, { skill: wholeOf(id), at: null }))}
            />
            {picker}
          </div>
        }
      >
        {paired.length === 0 ? (
          <p className="rounded-lg border border-dashed px-4 py-6 text-center text-muted">
            No skills yet. Attach one to teach this step a task.
          </p>
        ) : (
          <CatalogBudget />
        )}
        {lastPage > 0 && (
          <div className="flex items-center justify-end gap-1 text-muted text-xs">
            {formatNumber(start + 1)}–{formatNumber(start + shown.length)} of {formatNumber(paired.length)}
            <IconButton
              size="sm"
              icon={ChevronLeft}
              label="Previous skills"
              disabledReason={page === 0 && "This is the first page."}
              onClick={() => setPage(page - 1)}
            />
            <IconButton
              size="sm"
              icon={ChevronRight}
              label="Next skills"
              disabledReason={page === lastPage && "This is the last page."}
              onClick={() => setPage(page + 1)}
            />
          </div>
        )}
        {shown.map(({ key, ...paired }) => {
          const whole = checked?.repositories.find((card) => skillIdOf(card) === skillIdOf(paired.attachment));
          return whole ? <RepositoryCard key={key} {...paired} card={whole} /> : <SkillCard key={key} {...paired} />;
        })}
      </Section>
    </div>
  );
}
