"""What this feature adds to the kernel."""

from touchline.service.accounts.projections import ACCOUNT_SEARCH
from touchline.service.accounts.streams import ACCOUNT, HANDLE
from touchline.service.kernel.features import Feature

FEATURE = Feature(streams=[ACCOUNT, HANDLE], projections=[ACCOUNT_SEARCH])
