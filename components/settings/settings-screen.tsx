"use client";

import { Lock } from "lucide-react";
import { useMe } from "@/components/shell/studio-providers";
import { EmptyState } from "@/components/ui/empty-state";
import { PageBody } from "@/components/ui/page-body";
import { PageHeader } from "@/components/ui/page-header";
import { RetentionSection } from "./retention-section";
import { ScriptGrantsSection } from "./script-grants-section";
import { ScriptsSection } from "./scripts-section";
import { SearchSection } from "./search-section";

export function SettingsScreen() {
  return (
    <>
      <PageHeader breadcrumb={[{ label: "Settings" }]} />
      {useMe().isAdmin ? (
        <PageBody width="narrow" className="space-y-10">
          <SearchSection />
          <RetentionSection />
          <ScriptsSection />
          <ScriptGrantsSection />
        </PageBody>
      ) : (
        <EmptyState icon={Lock} title="Only workspace admins can change the settings" />
      )}
    </>
  );
}
