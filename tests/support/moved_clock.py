"""A clock that a test can put forward, for the service inside the test or for servers' own processes."""

from datetime import UTC, datetime, timedelta

from touchline.service import application


class Calendar:
    """It runs at the real pace. Its offset is in a file, so that every process has the same time."""

    def __init__(self, folder, start=None):
        self._file = folder / "calendar"
        self.turn_to(start or datetime.now(UTC))

    def now(self, _zone=UTC):
        return datetime.now(UTC) + timedelta(seconds=float(self._file.read_text()))

    def turn_to(self, time):
        time = datetime.fromisoformat(time) if isinstance(time, str) else time
        draft = self._file.with_suffix(".new")
        draft.write_text(str((time - datetime.now(UTC)).total_seconds()))
        draft.replace(self._file)

    def ahead(self, **span):
        return (self.now() + timedelta(**span)).isoformat()

    def install(self):
        """For a server's own process."""
        application.datetime = self
