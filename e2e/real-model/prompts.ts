/** Model-labelled: each prompt with the skill that it should activate. The sample's suggested prompts come first. */
export const PROMPTS: [prompt: string, skill: string | null][] = [
  ["Can I get a refund for order A-1042?", "refunds"],
  ["Write release notes for version 2.4, which adds CSV export and fixes a sign-out bug.", "release-notes"],
  ["Who has to approve a refund over $200, like order A-1044?", "refunds"],
  ["Convert 26.2 miles to km.", "unit-converter"],
  ["Classify this ticket: I was charged twice for my kettle.", "ticket-classifier"],
  ["What is the capital of Portugal?", null],

  ["My grinder arrived with a cracked lid. The order is A-1043.", "refunds"],
  ["I want my money back for the kettle.", "refunds"],
  ["Draft a changelog entry: search is faster and dark mode is new.", "release-notes"],
  ["Announce version 3.0, which drops the old webhooks.", "release-notes"],
  ["How many grams are in a 12 ounce bag of beans?", "unit-converter"],
  ["How urgent is this one, and who should take it? The espresso machine gave off smoke.", "ticket-classifier"],
  ["Good morning!", null],
  ["How fine should I grind coffee for a French press?", null],
];

/** Played to its end. */
export const CONVERSATION = {
  skill: "refunds",
  tool: "helpdesk.lookup_order",
  first: "Can I get a refund for order A-1042?",
  second: "What was the total of that order?",
};
