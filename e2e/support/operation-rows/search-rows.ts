export function searchRows(_arranged) {
  return [
    ["search.settings", "admin"],
    ["search.setSettings", "admin", { source: "off" }],
    ["search.retry", "admin"],
  ];
}
