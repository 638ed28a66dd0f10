"""Where an unfinished match's token is kept between runs: a file that only its owner can read."""

import os
import tempfile
from hashlib import sha256
from pathlib import Path

import msgspec

from touchline.api.cli.errors import UnusableInput
from touchline.api.cli.play.remote import HeldSeat


def state_folder() -> Path:
    home = os.environ.get("XDG_STATE_HOME") or os.environ.get("LOCALAPPDATA") or Path.home() / ".local/state"
    folder = Path(home, "touchline")
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise _unusable(folder, error) from None
    return folder


class Bookmark:
    """A file that remembers a seat. Its name includes the server, so no token is sent to another."""

    def __init__(self, folder: Path, name: str, server: str | None) -> None:
        where = sha256(server.encode()).hexdigest()[:16] if server else "own"
        self._file = folder / f"{name}.{where}.json"

    def read(self) -> HeldSeat | None:
        try:
            return msgspec.json.decode(self._file.read_bytes(), type=HeldSeat)
        except FileNotFoundError:
            return None
        except (OSError, ValueError) as error:
            raise UnusableInput(f"Cannot read {self._file}: {error}. --new starts afresh.") from None

    def write(self, place: HeldSeat) -> None:
        try:
            # A temporary file is private from its first moment, and the rename is all or nothing.
            with tempfile.NamedTemporaryFile(dir=self._file.parent, delete=False) as draft:
                draft.write(msgspec.json.encode(place))
            Path(draft.name).replace(self._file)
        except OSError as error:
            raise _unusable(self._file.parent, error) from None

    def forget(self, place: HeldSeat) -> None:
        """Deletes the file, unless another run has put its own match there since."""
        if self.read() == place:
            self._file.unlink(missing_ok=True)


def _unusable(folder: Path, error: OSError) -> UnusableInput:
    return UnusableInput(f"Cannot keep matches in {folder}: {error.strerror}. Set XDG_STATE_HOME to another.")
