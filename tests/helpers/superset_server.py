"""A throw-away Superset on 127.0.0.1, with its default security settings, and a browser that is logged in to it."""

import json
import os
import secrets
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

from browser import FLAGS
from support import call

PASSWORD = secrets.token_hex(8)
PATIENCE_MS = 180_000


@contextmanager
def running_superset(program, home):
    """Its address. The commands are those of docs/superset.md."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "SUPERSET"))}
    environment |= {
        "SUPERSET_HOME": str(home),
        "SUPERSET_SECRET_KEY": secrets.token_hex(32),
        "SCARF_ANALYTICS": "false",
    }
    admin = [
        "--username",
        "admin",
        "--password",
        PASSWORD,
        "--firstname",
        "A",
        "--lastname",
        "B",
        "--email",
        "a@b.test",
    ]
    for arguments in (["db", "upgrade"], ["fab", "create-admin", *admin], ["init"]):
        call(program, *arguments, env=environment, cwd=home)
    # The socket listens at once, so a request waits for the server to start.
    with socket.create_server(("127.0.0.1", 0)) as listener, (home / "log").open("w") as log:
        options = ["--bind", f"fd://{listener.fileno()}", "--threads", "4", "--timeout", "180"]
        command = [Path(program).with_name("gunicorn"), *options, "superset.app:create_app()"]
        with subprocess.Popen(
            command, env=environment, cwd=home, stdout=log, stderr=log, pass_fds=[listener.fileno()]
        ) as server:
            try:
                yield f"http://127.0.0.1:{listener.getsockname()[1]}"
            finally:
                server.terminate()


@contextmanager
def logged_in(address, height=2400):
    """Fails on a request to any other host. Superset loads only the charts that are in view."""
    from playwright.sync_api import sync_playwright

    outside = []
    with (
        sync_playwright() as driver,
        driver.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS) as browser,
    ):
        context = browser.new_context(base_url=address, viewport={"width": 1500, "height": height})
        context.set_default_timeout(PATIENCE_MS)
        context.route(lambda url: not url.startswith(address), lambda route: outside.append(route) or route.abort())
        page = context.new_page()
        page.goto("/login/?next=/health")
        page.fill("#username", "admin")
        page.fill("#password", PASSWORD)
        page.keyboard.press("Enter")
        page.wait_for_url(f"{address}/health")
        yield page
    assert not outside


def import_bundle(page, bundle, password=None):
    """The request that the Import button sends."""
    token = page.request.get("/api/v1/security/csrf_token/").json()["result"]
    form = {
        "formData": {"name": bundle.name, "mimeType": "application/zip", "buffer": bundle.read_bytes()},
        "passwords": json.dumps({"databases/ordermine.yaml": password} if password else {}),
        "overwrite": "true",
    }
    return page.request.post("/api/v1/dashboard/import/", headers={"X-CSRFToken": token}, multipart=form)


class Dashboard:
    """Keeps the answer to the last data request that the page sent for each chart."""

    def __init__(self, page):
        self.page, self.answers = page, {}
        charts = page.request.get("/api/v1/dashboard/ordermine/charts").json()["result"]
        self.names = {chart["id"]: chart["slice_name"] for chart in charts}
        page.on("response", self._keep)
        page.goto("/superset/dashboard/ordermine/")

    def _keep(self, response):
        if "/api/v1/chart/data" in response.url:
            self.answers[self.names.get(response.request.post_data_json["form_data"].get("slice_id"))] = response

    def open(self, tab):
        self.page.get_by_role("tab", name=tab).click()

    def choose(self, name, words):
        self.answers.clear()
        self.page.locator(".ant-form-item", has_text=name).locator(".ant-select").first.click()
        self.page.keyboard.type(words)
        # The words alone are offered too.
        self.page.locator(f'.ant-select-item-option[title*="{words}"]:not([title="{words}"])').first.click()
        self.page.keyboard.press("Escape")
        self.page.get_by_role("button", name="Apply filters").click()

    def rows(self, chart):
        while chart not in self.answers:
            self.page.wait_for_event("response")
        assert self.answers[chart].ok, self.answers[chart].text()
        return self.answers[chart].json()["result"][0]["data"]
