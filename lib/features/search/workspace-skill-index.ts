import { SkillIndex } from "@/lib/engine/search/skill-index";
import type { Platform } from "@/lib/platform/platform";
import { meaningOf } from "./meaning";

/** The one index that the catalog and every step share. */
export class WorkspaceSkillIndex extends SkillIndex {
  constructor(platform: Platform) {
    super(meaningOf(platform));
  }
}
