"""What a host can set of the service's behaviour."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from ipaddress import IPv4Network, IPv6Network

from touchline.domain.audit.signing import SigningKey

Network = IPv4Network | IPv6Network


@dataclass(frozen=True, kw_only=True)
class Settings:
    abandon_after: timedelta = timedelta(days=30)
    signing_key: SigningKey | None = None
    """A key that is kept outside the store."""
    webhook_networks: Sequence[Network] = ()
    """Where webhooks may be sent, besides public addresses."""
