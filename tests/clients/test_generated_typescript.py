import shutil

from tests.clients.guide import NODE, examples, installed_packages, needs, run, shell

pytestmark = needs("bash", "node", "npm")


def test_the_pages_types_are_those_of_the_document():
    installed_packages(url="")
    written = (NODE.parents[1] / "api" / "web" / "types" / "openapi.d.ts").read_text("utf-8")

    is_fresh = run(["node", "page-types.js"], "", NODE) == written

    assert is_fresh, "api/web/types/openapi.d.ts is stale: run `make page-types`"


def test_the_types_compile_and_the_example_finishes_a_match(sqlite_server, tmp_path):
    url = sqlite_server.url
    (tmp_path / "node_modules").symlink_to(installed_packages(url))
    for name in ("package.json", "tsconfig.json", "narrowing.ts"):
        shutil.copy(NODE / name, tmp_path)
    (tmp_path / "example.ts").write_text(examples("TypeScript", "ts"))

    shell(examples("TypeScript", "sh") + "npx tsc", url, tmp_path)
    script = 'import { play } from "./example.js"; console.log((await play(process.env.URL)).id)'
    *goals, match = run(["node", "--input-type=module", "--eval", script], url, tmp_path).splitlines()

    view = sqlite_server.client.view({"id": match})
    assert view["result"]["reason"] == "full_time"
    assert len(goals) == sum(view["score"].values())
