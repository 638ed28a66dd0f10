"""The `--signing-key` flag, for every command that signs."""

from pathlib import Path

import click
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import load_pem_private_key

from touchline.domain.audit.signing import SigningKey

_HOW = "`openssl genpkey -algorithm ed25519 -out FILE` makes one"


def key_file(path: str) -> SigningKey:
    name = click.format_filename(path)
    try:
        key = load_pem_private_key(Path(path).expanduser().read_bytes(), password=None)
    except OSError as error:
        raise ValueError(f"cannot read {name}: {error.strerror}. {_HOW}") from None
    except TypeError:
        raise ValueError(f"{name} needs a passphrase. Give a key that has none") from None
    except (ValueError, UnsupportedAlgorithm):
        raise ValueError(f"{name} is not a private key in PEM. {_HOW}") from None
    if not isinstance(key, Ed25519PrivateKey):
        raise ValueError(f"{name} is not an Ed25519 key. {_HOW}")
    return SigningKey(key.private_bytes_raw())


signing_key_option = click.option(
    "--signing-key",
    type=key_file,
    envvar="TOUCHLINE_SIGNING_KEY",
    show_envvar=True,
    metavar="FILE",
    show_default="one that is kept in the store",
    help="Sign with this Ed25519 key, in PEM.",
)
