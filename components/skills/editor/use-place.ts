import { parseAsBoolean, parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import { MANIFEST } from "@/lib/engine/skill-format/parse-manifest";

const parsers = {
  file: parseAsString.withDefault(MANIFEST),
  view: parseAsStringLiteral(["form", "source", "preview"]).withDefault("form"),
  try: parseAsBoolean.withDefault(false),
  run: parseAsBoolean.withDefault(false),
};

export const usePlace = () => useQueryStates(parsers);
