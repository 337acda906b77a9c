// Runs the steps of the job in docs/ci.md on a scratch repository, with a regression planted in each pull request.
import assert from "node:assert/strict";
import { execSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, resolve } from "node:path";
import { test } from "node:test";
import { parse } from "yaml";

const job = parse(readFileSync("ci.md", "utf8").match(/```yaml\n(.*?)```/s)[1]).jobs.robots;
const SITEMAP = "Sitemap: https://example.com/sitemap.xml\n";
const GOOD = `${SITEMAP}User-agent: *\nDisallow: /cart\n`;
const BUILD = "mkdir dist; cp sitemap.xml dist; if [ -f rules ]; then cp rules dist/robots.txt; fi";
const PATH = [dirname(process.env.ROBOTS), process.env.PATH, process.env.SYSTEM_PATH].join(
  delimiter,
);

/** Gives the first word of each step that fails, and the job's summary. */
function pullRequest(before, after, isLabelled) {
  const [cwd, temp] = [mkdtempSync(resolve("repository-")), mkdtempSync(resolve("runner-"))];
  const summary = `${temp}/summary`;
  const env = {
    ...job.env,
    PATH,
    BUILD,
    ACCEPTED: `${isLabelled}`,
    RUNNER_TEMP: temp,
    GITHUB_BASE_REF: "main",
    GITHUB_STEP_SUMMARY: summary,
  };
  writeFileSync(
    `${cwd}/sitemap.xml`,
    "<urlset><url><loc>https://example.com/shop</loc></url></urlset>",
  );
  if (before !== undefined) writeFileSync(`${cwd}/rules`, before);
  const commit = "git -c user.name=ci -c user.email=ci@example.com commit -qm base";
  execSync(
    `git init -qb main && git add . && ${commit} && git update-ref refs/remotes/origin/main HEAD`,
    { cwd, env },
  );
  writeFileSync(`${cwd}/rules`, after);
  // The steps without a name check out the repository and install the command, which .ci/steps/packages.sh does.
  const fails = ({ name, run }) =>
    name && spawnSync("bash", ["-eo", "pipefail", "-c", run], { cwd, env }).status !== 0;
  return [
    job.steps.filter(fails).map(({ name }) => name.split(" ")[0]),
    readFileSync(summary, "utf8"),
  ];
}

for (const [title, before, after, isLabelled, failed, shown] of [
  ["a new comment passes", GOOD, `# Ours.\n${GOOD}`, false, [], /./],
  ["an emptied file fails", GOOD, "", false, ["Show", "Check"], /now allowed: \/cart/],
  [
    "the label accepts a change, which is still shown",
    GOOD,
    SITEMAP,
    true,
    [],
    /now allowed: \/cart/,
  ],
  [
    "a first file is compared with none",
    undefined,
    GOOD,
    false,
    ["Show"],
    /now disallowed: \/cart/,
  ],
  [
    "the label does not accept a lost rule",
    GOOD,
    `${GOOD}Disallow: /a,/b\n`,
    true,
    ["Lint"],
    /\/a,\/b/,
  ],
  [
    "the label does not accept a blocked page",
    GOOD,
    `${GOOD}Disallow: /s\n`,
    true,
    ["Check"],
    /\/s/,
  ],
  [
    "a sitemap on a staging host fails",
    GOOD,
    `${GOOD}${SITEMAP.replace("//", "//staging.")}`,
    false,
    ["Show"],
    /staging/,
  ],
  [
    "the label does not accept a sitemap on localhost",
    GOOD,
    `${GOOD}Sitemap: http://localhost:4321/sitemap.xml`,
    true,
    ["Check"],
    /localhost/,
  ],
]) {
  test(title, () => {
    const [steps, summary] = pullRequest(before, after, isLabelled);
    assert.deepEqual(steps, failed, summary);
    assert.match(summary, shown);
  });
}
