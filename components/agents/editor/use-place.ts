import { parseAsBoolean, parseAsInteger, parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import { useEffect, useRef } from "react";

const PLACE = {
  tab: parseAsStringLiteral(["draft", "releases"]).withDefault("draft"),
  release: parseAsInteger,
  step: parseAsString,
  details: parseAsBoolean.withDefault(false),
  /** A card's `repository/name`, or a part of the form. It is cleared once it has been brought into view. */
  focus: parseAsString,
};

/** Where in the editor the person is. */
export function usePlace() {
  const [place, setPlace] = useQueryStates(PLACE);
  return {
    ...place,
    setPlace,
    showStep: (step: string, focus: string | null = null) =>
      setPlace({ tab: null, release: null, step, focus, details: false }),
  };
}

/** Props for an element that a link or a problem can jump to. */
export function useJumpTarget(name: string | undefined) {
  const { focus, setPlace } = usePlace();
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (focus !== name) return;
    ref.current?.focus({ preventScroll: true });
    ref.current?.scrollIntoView({ block: "nearest" });
    void setPlace({ focus: null });
  }, [focus, name, setPlace]);
  return { ref, tabIndex: -1, style: { scrollMargin: "3rem" } };
}
