import { parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";

const parsers = {
  section: parseAsStringLiteral(["trigger", "behaviour", "improve"]).withDefault("trigger"),
  testRun: parseAsString,
};

/** The Tests tab's section, which is a kind of test, and the run that is open in it. */
export function useTestView() {
  const [{ section, testRun }, setView] = useQueryStates(parsers, { history: "push" });
  return {
    section,
    runId: testRun,
    openRun: (id: string | null) => void setView({ testRun: id }),
    openSection: (to: typeof section, id: string | null = null) => void setView({ section: to, testRun: id }),
  };
}
