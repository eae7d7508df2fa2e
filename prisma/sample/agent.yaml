kind: Agent
name: support
description: A sample support agent for a coffee equipment shop. It handles refunds, sorts tickets, converts units and writes release notes.
suggestedPrompts:
  - Can I get a refund for order A-1042?
  - Write release notes for version 2.4, which adds CSV export and fixes a sign-out bug.
  - Who has to approve a refund over $200, like order A-1044?
  - Convert 26.2 miles to km.
  - "Classify this ticket: I was charged twice for my kettle."
  - What is the capital of Portugal?
steps:
  - name: answer
    model: rehearsal
    instructions: >-
      You work on the support team of a small online shop that sells coffee equipment.
      Help customers with their orders, and colleagues with their writing.
      When a request is outside that work, say so briefly.
    skills:
      - ref: sample/refunds@production
        bindings:
          helpdesk.lookup_order: sample
          helpdesk.issue_refund: sample
      - ref: sample/release-notes@production
      - ref: sample/ticket-classifier@production
      - ref: sample/unit-converter@production
      - ref: sample/support-style@production
        preload: true
