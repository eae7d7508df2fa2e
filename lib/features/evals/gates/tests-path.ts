/** The Tests tab of a version, for a skill named as `repository/name`. */
export function testsPath(skill: string, version: number): string {
  return `/skills/${skill.split("/").map(encodeURIComponent).join("/")}?tab=tests&version=${version}`;
}
