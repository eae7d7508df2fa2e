import { z } from "zod";

const RULE = "Use a whole number of days from 1 to 3,650";

export const traceDaysSchema = z.number(RULE).int(RULE).min(1, RULE).max(3650, RULE);
