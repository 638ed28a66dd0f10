"""The container set-up, as far as it can be run without a Docker engine. Run by `make test-install`."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.client import Client
from tests.support.postgres import PASSWORD, free_port
from tests.support.server import eventually
from touchline.api.cli.hosting.serve import serve

ROOT = Path(__file__).parents[2]

pytestmark = pytest.mark.install


def services(**variables):
    return configuration(**variables)["services"]


def configuration(**variables):
    """compose.yaml's services, as Compose itself reads them."""
    for command in (["docker", "compose"], ["docker-compose"]):
        if (
            shutil.which(command[0])
            and subprocess.run([*command, "version"], capture_output=True).returncode == 0
        ):
            env = os.environ | {"POSTGRES_PASSWORD": PASSWORD, "SSL_CERT_FILE": ""} | variables
            config = subprocess.check_output([*command, "config", "--format", "json"], cwd=ROOT, env=env)
            return json.loads(config)
    pytest.skip("Docker Compose is not installed")


@pytest.fixture(scope="module")
def compose():
    return services()


def stages(opt):
    """Each stage's instructions, with the image's /opt moved to a folder of ours."""
    text = (ROOT / "Dockerfile").read_text().replace("\\\n", "").replace("/opt/", f"{opt}/")
    return [
        [line.split(maxsplit=1) for line in stage.splitlines()[1:] if line and not line.startswith("#")]
        for stage in text.split("FROM ")[1:]
    ]


def build(stage, folder):
    """Runs the build stage's own COPY and RUN instructions, with the `python` in the folder IMAGE_PYTHON."""
    folder.mkdir()
    python = os.environ.get("IMAGE_PYTHON", Path(sys.executable).parent)
    env = os.environ | {"PATH": f"{python}{os.pathsep}{os.environ['PATH']}"}
    for instruction, arguments in stage:
        if instruction == "COPY":
            *sources, target = arguments.split()
            subprocess.run(["cp", "-R", *sources, folder / target], cwd=ROOT, check=True)
        elif instruction == "RUN":
            subprocess.run(arguments, shell=True, cwd=folder, env=env, check=True)
    shutil.rmtree(folder)


def test_the_server_waits_for_a_healthy_database_that_keeps_its_data(compose):
    server, database = compose["touchline"], compose["postgres"]

    assert server["depends_on"]["postgres"]["condition"] == "service_healthy"
    assert server["environment"]["PGPASSWORD"] == database["environment"]["POSTGRES_PASSWORD"] == PASSWORD
    assert [(v["type"], v["target"]) for v in database["volumes"]] == [("volume", "/var/lib/postgresql/data")]
    assert "ports" not in database


def test_the_database_has_no_default_password(capfd):
    with pytest.raises(subprocess.CalledProcessError):
        services(POSTGRES_PASSWORD="")

    assert "choose a password" in capfd.readouterr().err


@pytest.mark.parametrize(
    ("variables", "allowed"),
    [
        ({}, "localhost"),
        ({"TOUCHLINE_PUBLISH": "0.0.0.0:8000"}, "localhost,*"),
        ({"TOUCHLINE_PUBLISH": "0.0.0.0:8000", "TOUCHLINE_ALLOWED_HOSTS": "club.example"}, "club.example"),
    ],
)
def test_on_loopback_the_container_answers_only_to_loopbacks_names(variables, allowed):
    assert services(**variables)["touchline"]["environment"]["TOUCHLINE_ALLOWED_HOSTS"] == allowed


def test_every_setting_of_the_server_reaches_the_container(tmp_path):
    """Its address, its port and its database are the container's own affair."""
    own = {"TOUCHLINE_HOST", "TOUCHLINE_PORT", "TOUCHLINE_DATABASE"}
    files = {name: str(tmp_path / name) for name in ("TOUCHLINE_SIGNING_KEY", "SSL_CERT_FILE")}
    plain = {each.envvar: "given" for each in serve.params if each.envvar not in {*own, *files}}

    whole = configuration(**plain, **files)

    server = whole["services"]["touchline"]
    mounted = {
        f"/run/secrets/{each['source']}": whole["secrets"][each["source"]] for each in server["secrets"]
    }
    assert {name: server["environment"].get(name) for name in plain} == plain
    assert {name: mounted[server["environment"][name]]["file"] for name in files} == files


def test_a_proxy_on_the_same_machine_is_trusted():
    whole = configuration()
    [network] = whole["networks"]["default"]["ipam"]["config"]

    assert whole["services"]["touchline"]["environment"]["TOUCHLINE_TRUSTED_PROXIES"] == network["gateway"]


def test_the_images_own_commands_install_start_and_check_a_server(compose, postgres, tmp_path):
    building, running = stages(tmp_path / "opt")
    build(building, tmp_path / "source")
    image, port = dict(running), free_port()
    env = dict(pair.split("=") for pair in image["ENV"].replace("$PATH", os.defpath).split())
    env |= {name: value for name, value in compose["touchline"]["environment"].items() if value}
    env["TOUCHLINE_DATABASE"] = postgres.whole_database().replace(f":{PASSWORD}", "")
    env |= {"TOUCHLINE_HOST": "127.0.0.1", "TOUCHLINE_PORT": str(port)}
    check = json.loads(image["HEALTHCHECK"].partition("CMD")[2])
    assert compose["touchline"]["healthcheck"]["test"] == ["CMD", *check]

    def healthy():
        return subprocess.run(check, env=env, capture_output=True).returncode == 0

    with subprocess.Popen(json.loads(image["CMD"]), env=env, cwd=tmp_path) as server:
        try:
            eventually(healthy, seconds=60)
            with Client(f"http://127.0.0.1:{port}") as client:
                created = client.create()
                assert client.play_until(created["match"], created["tokens"]["home"])["status"] == "finished"
            with postgres.down():
                assert not healthy()
        finally:
            server.terminate()

    assert (server.returncode, int(image["USER"]) > 0) == (0, True)
