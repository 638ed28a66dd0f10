"""Somebody at the page, who clicks what is on it."""

import json
import re
import time

from playwright.sync_api import expect

PATIENCE_MILLISECONDS = 60_000
DESKTOP = {"width": 1280, "height": 900}
PHONE = {"width": 375, "height": 667}


class Visitor:
    def __init__(
        self, browser, server, *, pace="Infinity", viewport=DESKTOP, motion="reduce", wallet=None, **options
    ):
        self.server, self.errors, self._excused = server, [], []
        wallet = {"pace": pace, **(wallet or {})}
        kept = [{"name": f"touchline.{key}", "value": json.dumps(value)} for key, value in wallet.items()]
        storage = {"origins": [{"origin": server.url, "localStorage": kept}]}
        context = browser.new_context(
            viewport=viewport, storage_state=storage, reduced_motion=motion, **options
        )
        context.set_default_timeout(PATIENCE_MILLISECONDS)
        self.page = context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._hear)
        self._asking = set()
        self.page.on("request", lambda request: "wait=" in request.url or self._asking.add(request))
        self.page.on("requestfinished", lambda request: self._asking.discard(request))
        self.page.on("requestfailed", lambda request: self._asking.discard(request))
        self.prompt = self.page.locator(".prompt")
        self.score = self.page.locator(".score")
        self.notices = self.page.locator("#notices")

    def _hear(self, message):
        if message.type == "error" and not any(excuse in message.text for excuse in self._excused):
            self.errors.append(message.text)

    def excuse(self, text):
        """Chromium logs each failed request, even one that a test provokes and the page deals with."""
        self._excused.append(text)

    def go(self, address):
        self.page.goto(address if address.startswith("http") else f"{self.server.url}/{address}")
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def field(self, label):
        """By its own words, which for a select do not include those of its options."""
        caption = self.page.locator("> span", has_text=re.compile(f"^{re.escape(label)}$"))
        return self.page.locator("label.field", has=caption).locator("input, select, textarea")

    def confirm(self, name):
        self.page.get_by_role("dialog").get_by_role("button", name=name, exact=True).click()

    def start(self, game="Five-a-side", *, name="Ada", seed=None, **choices):
        """Fills in the lobby's form. `away_manager="…"` chooses in the field called Away manager."""
        self.field("Your name").fill(name)
        self.page.get_by_role("radio", name=game).check()
        self.page.get_by_text("Options", exact=True).click()
        for label, choice in choices.items():
            self.field(label.replace("_", " ").capitalize()).select_option(label=choice)
        if seed:
            self.field("Seed, for repeatable dice").fill(seed)
        self.button("Start the match").click()
        expect(self.score).to_be_visible()
        return self

    def link(self, name):
        return self.page.get_by_role("link", name=name, exact=True)

    def region(self, name):
        return self.page.get_by_role("region", name=name, exact=True)

    def open_account(self, name):
        """Gives the recovery key."""
        self.go("#/account").field("Your name").fill(name)
        self.button("Open it").click()
        return self.save_recovery_key()

    def save_recovery_key(self):
        key = self.field("Your recovery key").input_value()
        self.confirm("I have saved it")
        expect(self.button("Make a recovery key")).to_have_count(0)
        return key

    def sign_in(self, key, device="A phone"):
        self.field("Recovery key").fill(key)
        self.field("Name of this device").fill(device)
        self.button("Sign in").click()

    def kept(self):
        return self.page.evaluate("JSON.stringify(localStorage)")

    def take_seat(self, created, side="home"):
        """Goes to a match that was made through the API, as the holder of that seat's token."""
        match_id, stub = created["match"]["id"], {"token": created["tokens"][side], "invites": {}}
        self.page.evaluate(
            "([key, value]) => localStorage.setItem(key, value)",
            [f"touchline.match.{match_id}", json.dumps(stub)],
        )
        return self.go(f"#/matches/{match_id}")

    @property
    def match(self):
        """The match on show, as the API gives it to a spectator."""
        return self.server.client.view({"id": re.search(r"#/matches/([\w-]+)", self.page.url)[1]})

    def events(self, kind):
        return self.server.client.events_of(self.match, kind)

    def shows(self, version):
        expect(self.page.locator(".scoreboard")).to_have_attribute("data-version", str(version))

    @property
    def version(self):
        return int(self.page.locator(".scoreboard").get_attribute("data-version"))

    def pauses(self):
        return [event for event in self.events("DecisionOpened") if event["kind"] == "continue"]

    def stop_time(self):
        """From here on the page's timers run only when the test says so."""
        self.next_decision()
        self.page.clock.install(time=0)
        self.page.clock.pause_at(3600)

    def watch_until(self, seen):
        """Runs the page's stopped clock on in small steps, but not while it waits for the server."""
        give_up = time.monotonic() + PATIENCE_MILLISECONDS / 1000
        while not seen():
            assert time.monotonic() < give_up
            if self._asking:
                self.page.wait_for_timeout(10)
            else:
                self.page.clock.run_for(200)

    def next_decision(self):
        """Its kind, or None at full time."""
        found = self.page.locator("body:not(.busy) :is(.prompt, .timeline)")
        return found.get_attribute("data-kind")

    def answer(self, choice=0):
        """Clicks one of the prompt's actions: 0 is the first, and -1 the last."""
        decision = self.page.locator("body:not(.busy) .prompt").get_attribute("data-decision")
        self.prompt.locator(".action").nth(choice).click()
        self.page.locator(f"[data-decision='{decision}']").wait_for(state="detached")

    def play_until(self, kind=None, choice=0):
        """Gives the kinds of decision that were answered on the way."""
        answered = []
        while (asked := self.next_decision()) not in (kind, None):
            self.answer(choice)
            answered.append(asked)
        return answered


def signed_in(account):
    """A visitor's wallet."""
    return {"account": account | {"recoverable": True}}


def holding(*created):
    """The wallet of one who has the home seat of these matches."""
    return {
        f"match.{each['match']['id']}": {"token": each["tokens"]["home"], "invites": {}, "since": since}
        for since, each in enumerate(created)
    }


def scoreline(match):
    return "{home}–{away}".format(**match["score"])
