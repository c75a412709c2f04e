-- Made-up data.
INSERT INTO public.batches (repo_id, "position", members, merged_at) VALUES (1, 0, '{1,2}', '2018-01-01 03:00:00+00');
INSERT INTO public.batches (repo_id, "position", members, merged_at) VALUES (1, 1, '{2,1}', '2018-01-01 05:00:00+00');
INSERT INTO public.commits (repo_id, sha, parents, author_name, authored_at, committed_at, message, paths) VALUES (1, '0b9aa737cbf54ad35455ae31c6f14e502206de44', '{}', 'Ana Lima', 1514768400, '2018-01-01 01:00:00+00', 'Start', NULL);
INSERT INTO public.commits (repo_id, sha, parents, author_name, authored_at, committed_at, message, paths) VALUES (1, '24fb330e03cca18ff613a76763e27bae7ea87b60', '{0b9aa737cbf54ad35455ae31c6f14e502206de44}', 'Ana Lima', 1514772000, '2018-01-01 02:00:00+00', 'Automatic merge from submit-queue (batch tested with PRs 1, 2)', NULL);
INSERT INTO public.commits (repo_id, sha, parents, author_name, authored_at, committed_at, message, paths) VALUES (1, '7b664b1b6a0d0421ba957425ad8719f7ffc92ed5', '{0b9aa737cbf54ad35455ae31c6f14e502206de44,24fb330e03cca18ff613a76763e27bae7ea87b60}', 'Ana Lima', 1514775600, '2018-01-01 03:00:00+00', 'Merge pull request #1 from ana/topic

Automatic merge from submit-queue (batch tested with PRs 1, 2)

Seal the tank

Fixes #40, see acme/docs#7
/kind bug
/area fuel
/priority soon
/assign @bo
/cc @cy
```release-note
[action required] Refill it.
```', '{fuel/tank.go}');
INSERT INTO public.commits (repo_id, sha, parents, author_name, authored_at, committed_at, message, paths) VALUES (1, 'edff9463730f4c7172c56f09b12de64a94f7406c', '{7b664b1b6a0d0421ba957425ad8719f7ffc92ed5}', 'Ana Lima', 1514779200, '2018-01-01 04:00:00+00', 'Automatic merge from submit-queue (batch tested with PRs 2, 1)', NULL);
INSERT INTO public.commits (repo_id, sha, parents, author_name, authored_at, committed_at, message, paths) VALUES (1, '361f5500f6e05dbf5bb182e461a15c6802e3c95d', '{7b664b1b6a0d0421ba957425ad8719f7ffc92ed5,edff9463730f4c7172c56f09b12de64a94f7406c}', 'Ana Lima', 1514782800, '2018-01-01 05:00:00+00', 'Merge pull request #2 from ana/topic

Automatic merge from submit-queue (batch tested with PRs 2, 1)

Paint the fins', '{fins.txt}');
INSERT INTO public.commits (repo_id, sha, parents, author_name, authored_at, committed_at, message, paths) VALUES (1, 'a649fcc5fc63a40edd5567d6234190d9b26234ea', '{361f5500f6e05dbf5bb182e461a15c6802e3c95d}', 'Ana Lima', 1514786400, '2018-01-01 06:00:00+00', 'Strip the paint

Too heavy.', NULL);
INSERT INTO public.commits (repo_id, sha, parents, author_name, authored_at, committed_at, message, paths) VALUES (1, '76cc952cf8533a9881985f444a47d42f763b8a48', '{361f5500f6e05dbf5bb182e461a15c6802e3c95d,a649fcc5fc63a40edd5567d6234190d9b26234ea}', 'Ana Lima', 1514790000, '2018-01-01 07:00:00+00', 'Merge pull request #3 from bo/revert-2-topic

Revert "Paint the fins"', '{}');
INSERT INTO public.commits (repo_id, sha, parents, author_name, authored_at, committed_at, message, paths) VALUES (1, '4e14b65660320d08fd8d386dadb5f0c91f6dd19b', '{0b9aa737cbf54ad35455ae31c6f14e502206de44}', 'Ana Lima', 1514793600, '2018-01-01 08:00:00+00', 'Automated cherry pick of #1', NULL);
INSERT INTO public.commits (repo_id, sha, parents, author_name, authored_at, committed_at, message, paths) VALUES (1, '62fbd89e29806cc1dbca1a4eea1d13aeb59f3c3f', '{0b9aa737cbf54ad35455ae31c6f14e502206de44,4e14b65660320d08fd8d386dadb5f0c91f6dd19b}', 'Ana Lima', 1514797200, '2018-01-01 09:00:00+00', 'Merge pull request #4 from ana/topic

Automated cherry pick of #1', '{}');
INSERT INTO public.dump_messages (repo_id, sha, author_name, committed_at, message, body_only, number) VALUES (1, '', '', NULL, 'Automatic merge from submit-queue

Oil the hinge', true, 0);
INSERT INTO public.github_pulls (repo_id, number, pull) VALUES (1, 2, '{"number":2,"title":"Paint the fins","body":"In red.","author":"dee","labels":["sig/apps"],"milestone":"v1.2","updated_at":"2024-01-01T00:00:01Z"}');
INSERT INTO public.owners_files (repo_id, path, blob, content, gone) VALUES (1, 'fuel/OWNERS', 'b107f80152cf7bedd66c5d39f4f184f1b81341f6', 'labels:
- sig/node
', false);
INSERT INTO public.pull_commits (repo_id, pull_id, sha, landing, cherry_pick_of) VALUES (1, 'acme/rocket#1', '7b664b1b6a0d0421ba957425ad8719f7ffc92ed5', true, NULL);
INSERT INTO public.pull_commits (repo_id, pull_id, sha, landing, cherry_pick_of) VALUES (1, 'acme/rocket#1', '24fb330e03cca18ff613a76763e27bae7ea87b60', false, NULL);
INSERT INTO public.pull_commits (repo_id, pull_id, sha, landing, cherry_pick_of) VALUES (1, 'acme/rocket#4', '62fbd89e29806cc1dbca1a4eea1d13aeb59f3c3f', true, '{1}');
INSERT INTO public.pull_commits (repo_id, pull_id, sha, landing, cherry_pick_of) VALUES (1, 'acme/rocket#4', '4e14b65660320d08fd8d386dadb5f0c91f6dd19b', false, NULL);
INSERT INTO public.pull_commits (repo_id, pull_id, sha, landing, cherry_pick_of) VALUES (1, 'acme/rocket#2', '361f5500f6e05dbf5bb182e461a15c6802e3c95d', true, NULL);
INSERT INTO public.pull_commits (repo_id, pull_id, sha, landing, cherry_pick_of) VALUES (1, 'acme/rocket#2', 'edff9463730f4c7172c56f09b12de64a94f7406c', false, NULL);
INSERT INTO public.pull_commits (repo_id, pull_id, sha, landing, cherry_pick_of) VALUES (1, 'acme/rocket#3', '76cc952cf8533a9881985f444a47d42f763b8a48', true, NULL);
INSERT INTO public.pull_commits (repo_id, pull_id, sha, landing, cherry_pick_of) VALUES (1, 'acme/rocket#3', 'a649fcc5fc63a40edd5567d6234190d9b26234ea', false, NULL);
INSERT INTO public.pulls (id, repo_id, number, merged_at, revision, fingerprint, fixes, mentions, entries, summary, body, commits, message, paths) VALUES ('acme/rocket#1', 1, 1, '2018-01-01 03:00:00+00', 1, '\x2267e2a618164c7b25cd50d6d62b43ea8955659be8e47466cb8410bfa50bb68a', '{acme/rocket#40}', '{acme/docs#7}', NULL, '{"repo":"acme/rocket","forge":"github","web_url":"https://github.com/acme/rocket","number":1,"number_source":"subject","title":"Seal the tank","author":"ana","author_name":"Ana Lima","merged_at":"2018-01-01T03:00:00Z","commit":"7b664b1b6a0d0421ba957425ad8719f7ffc92ed5","branch":"master","head_branch":"topic","note":{"text":"[action required] Refill it.","action_required":true},"sigs":[{"name":"node","source":"owners","evidence":"fuel/OWNERS"}],"kinds":["bug"],"areas":["fuel"],"priority":"soon","assignees":["bo"],"cc":["cy"],"fixes":["acme/rocket#40"],"mentions":["acme/docs#7"],"batch":[1,2],"other_batches":[[2,1]],"backports":[{"number":4,"branch":"release-1.0"}],"first_release":"v1.2.0","shipped_in":[{"version":"v1.0.1","via":4},{"version":"v1.2.0"}],"missing_from":["1.1"]}', 'Fixes #40, see acme/docs#7
/kind bug
/area fuel
/priority soon
/assign @bo
/cc @cy
```release-note
[action required] Refill it.
```', '[{"sha":"24fb330e03cca18ff613a76763e27bae7ea87b60","subject":"Automatic merge from submit-queue (batch tested with PRs 1, 2)"}]', 'Merge pull request #1 from ana/topic

Automatic merge from submit-queue (batch tested with PRs 1, 2)

Seal the tank

Fixes #40, see acme/docs#7
/kind bug
/area fuel
/priority soon
/assign @bo
/cc @cy
```release-note
[action required] Refill it.
```', '{fuel/tank.go}');
INSERT INTO public.pulls (id, repo_id, number, merged_at, revision, fingerprint, fixes, mentions, entries, summary, body, commits, message, paths) VALUES ('acme/rocket#4', 1, 4, '2018-01-01 09:00:00+00', 1, '\xe5108d56f7a6e212a51d16b7ddfdb30811989e29c087777f8867099c8810ce23', NULL, '{acme/rocket#1}', NULL, '{"repo":"acme/rocket","forge":"github","web_url":"https://github.com/acme/rocket","number":4,"number_source":"subject","title":"Automated cherry pick of #1","author":"ana","author_name":"Ana Lima","merged_at":"2018-01-01T09:00:00Z","commit":"62fbd89e29806cc1dbca1a4eea1d13aeb59f3c3f","branch":"release-1.0","head_branch":"topic","note":{"text":"[action required] Refill it.","action_required":true,"inherited_from":1},"sigs":[{"name":"node","source":"inferred","evidence":"backport of #1"}],"mentions":["acme/rocket#1"],"cherry_pick_of":[1],"original_authors":["ana"],"first_release":"v1.0.1","shipped_in":[{"version":"v1.0.1"}]}', '', '[{"sha":"4e14b65660320d08fd8d386dadb5f0c91f6dd19b","subject":"Automated cherry pick of #1"}]', 'Merge pull request #4 from ana/topic

Automated cherry pick of #1', '{}');
INSERT INTO public.pulls (id, repo_id, number, merged_at, revision, fingerprint, fixes, mentions, entries, summary, body, commits, message, paths) VALUES ('acme/rocket@c417c35cd7867509', 1, NULL, NULL, 2, '\x23227b168ad2e03346b1f15d937af60bf6fd089fa1bd688ff4596675cc982d4d', NULL, NULL, '{c417c35cd7867509}', '{"repo":"acme/rocket","forge":"github","web_url":"https://github.com/acme/rocket","entry":"c417c35cd7867509","title":"Oil the hinge"}', '', 'null', 'Automatic merge from submit-queue

Oil the hinge', NULL);
INSERT INTO public.pulls (id, repo_id, number, merged_at, revision, fingerprint, fixes, mentions, entries, summary, body, commits, message, paths) VALUES ('acme/rocket#2', 1, 2, '2018-01-01 05:00:00+00', 3, '\xbd782b980025f6496c2c19b119ba8f56aa436a65eace988759ef0385359e6bdf', NULL, NULL, NULL, '{"repo":"acme/rocket","forge":"github","web_url":"https://github.com/acme/rocket","number":2,"number_source":"subject","title":"Paint the fins","author":"dee","merged_at":"2018-01-01T05:00:00Z","commit":"361f5500f6e05dbf5bb182e461a15c6802e3c95d","branch":"master","head_branch":"topic","sigs":[{"name":"apps","source":"label","evidence":"sig/apps"}],"labels":["sig/apps"],"milestone":"v1.2","batch":[2,1],"other_batches":[[1,2]],"reverted_by":[3],"reverted":true,"first_release":"v1.2.0","shipped_in":[{"version":"v1.2.0","reverted":true}]}', 'In red.', '[{"sha":"edff9463730f4c7172c56f09b12de64a94f7406c","subject":"Automatic merge from submit-queue (batch tested with PRs 2, 1)"}]', 'Merge pull request #2 from ana/topic

Automatic merge from submit-queue (batch tested with PRs 2, 1)

Paint the fins', '{fins.txt}');
INSERT INTO public.pulls (id, repo_id, number, merged_at, revision, fingerprint, fixes, mentions, entries, summary, body, commits, message, paths) VALUES ('acme/rocket#3', 1, 3, '2018-01-01 07:00:00+00', 3, '\x2eaef94c310763119719437a307be745778388b3394319941b325c4e26b7e795', NULL, NULL, NULL, '{"repo":"acme/rocket","forge":"github","web_url":"https://github.com/acme/rocket","number":3,"number_source":"subject","title":"Revert \"Paint the fins\"","author":"bo","author_name":"Ana Lima","merged_at":"2018-01-01T07:00:00Z","commit":"76cc952cf8533a9881985f444a47d42f763b8a48","branch":"master","head_branch":"revert-2-topic","sigs":[{"name":"apps","source":"inferred","evidence":"revert of #2"}],"reverts":[2],"first_release":"v1.2.0","shipped_in":[{"version":"v1.2.0"}]}', '', '[{"sha":"a649fcc5fc63a40edd5567d6234190d9b26234ea","subject":"Strip the paint","body":"Too heavy."}]', 'Merge pull request #3 from bo/revert-2-topic

Revert "Paint the fins"', '{}');
INSERT INTO public.releases (repo_id, "position", release) VALUES (1, 0, '{"tag":"v1.2.0","line":"1.2","commit":"76cc952cf8533a9881985f444a47d42f763b8a48","time":"2018-01-01T07:00:00Z","previous":"v1.1.0","pulls":3}');
INSERT INTO public.releases (repo_id, "position", release) VALUES (1, 1, '{"tag":"v1.1.0","line":"1.1","commit":"0b9aa737cbf54ad35455ae31c6f14e502206de44","time":"2018-01-01T01:00:00Z","previous":"v1.0.0","pulls":0}');
INSERT INTO public.releases (repo_id, "position", release) VALUES (1, 2, '{"tag":"v1.0.1","line":"1.0","commit":"62fbd89e29806cc1dbca1a4eea1d13aeb59f3c3f","time":"2018-01-01T09:00:00Z","previous":"v1.0.0","pulls":1}');
INSERT INTO public.releases (repo_id, "position", release) VALUES (1, 3, '{"tag":"v1.0.0","line":"1.0","commit":"0b9aa737cbf54ad35455ae31c6f14e502206de44","time":"2018-01-01T01:00:00Z","pulls":0}');
INSERT INTO public.repos (id, name, settings, forge, web_url, counts, revision, synced_at, attempted_at, failures, last_error) OVERRIDING SYSTEM VALUE VALUES (1, 'acme/rocket', '{"digest": "e996abf161e6c2cf", "source": "https://forge.example/acme/rocket.git", "branches": ["lts-*"], "default_branch": "master", "github_checkpoint": "{\"host\":\"127.0.0.1:44107\",\"since\":\"2024-01-01T00:00:01Z\"}"}', 'github', 'https://github.com/acme/rocket', '{"sigs": 2, "pulls": 5, "batches": 2, "commits": 9, "releases": 4, "unattributed": 1}', 3, '2026-12-25 12:57:54.096096+00', '2026-12-25 12:57:54.096096+00', 0, '');
INSERT INTO public.revisions (number, token) VALUES (1, 'DSYDKQZFLRCMKLZFVF3EA5RWMT');
INSERT INTO public.revisions (number, token) VALUES (2, 'SQDUQ5MVAIMX5SJBBZBUTAI25F');
INSERT INTO public.revisions (number, token) VALUES (3, 'S5YOKTUJUISNFYQN5X4P2BFNVZ');
INSERT INTO public.tips (repo_id, tag, name, sha) VALUES (1, false, 'master', '76cc952cf8533a9881985f444a47d42f763b8a48');
INSERT INTO public.tips (repo_id, tag, name, sha) VALUES (1, false, 'release-1.0', '62fbd89e29806cc1dbca1a4eea1d13aeb59f3c3f');
INSERT INTO public.tips (repo_id, tag, name, sha) VALUES (1, false, 'release-1.1', '0b9aa737cbf54ad35455ae31c6f14e502206de44');
INSERT INTO public.tips (repo_id, tag, name, sha) VALUES (1, true, 'v1.0.0', '0b9aa737cbf54ad35455ae31c6f14e502206de44');
INSERT INTO public.tips (repo_id, tag, name, sha) VALUES (1, true, 'v1.0.1', '62fbd89e29806cc1dbca1a4eea1d13aeb59f3c3f');
INSERT INTO public.tips (repo_id, tag, name, sha) VALUES (1, true, 'v1.1.0', '0b9aa737cbf54ad35455ae31c6f14e502206de44');
INSERT INTO public.tips (repo_id, tag, name, sha) VALUES (1, true, 'v1.2.0', '76cc952cf8533a9881985f444a47d42f763b8a48');
