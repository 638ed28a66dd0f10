"""The `--key` flag: a host's public keys, from where the user says and nowhere else."""

from pathlib import Path

import click
import httpx

from touchline.api.cli.terminal import note
from touchline.domain.audit.signing import Keys, read_keys

_WELL_KNOWN = "/.well-known/jwks.json"
_LOOPBACK = ("127.0.0.1", "::1", "localhost")
_MOST_BYTES = 2**20
_TIMEOUT = 15


def key_set(source: str) -> Keys:
    try:
        if source.lower().startswith(("http://", "https://")):
            data = _fetch(httpx.URL(source))
        else:
            with Path(source).expanduser().open("rb") as file:
                data = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise ValueError(
            f"cannot read {click.format_filename(source)}: {error.strerror}. "
            "If you meant a server, begin with http:// or https://"
        ) from None
    except (httpx.HTTPError, httpx.InvalidURL, OverflowError) as error:
        raise ValueError(f"cannot fetch the keys: {error}") from None
    if len(data) > _MOST_BYTES:
        raise ValueError("this is no JWK Set: it is larger than 1 MB")
    return read_keys(data)


def _fetch(url: httpx.URL) -> bytes:
    """Downloads a host's public keys. A redirect is not followed."""
    url, local = url.copy_with(path=_WELL_KNOWN) if url.path == "/" else url, url.host in _LOOPBACK
    with httpx.stream("GET", url, timeout=_TIMEOUT, trust_env=not local) as response:
        if not response.is_success:
            raise ValueError(f"cannot fetch the keys: the answer is {response.status_code}")
        data = b""
        for chunk in response.iter_bytes():
            if len(data := data + chunk) > _MOST_BYTES:
                break
    if url.scheme == "http" and not local:
        note("The keys came over plain HTTP, so anybody on the way could have changed them.")
    return data


key_option = click.option(
    "--key",
    "keys",
    type=key_set,
    metavar="JWKS_FILE_OR_URL",
    help=f"Demand a signature by this host: their address, or a copy of their {_WELL_KNOWN}.",
)
