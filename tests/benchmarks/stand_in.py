"""What becomes of managers' plans in delegated matches: python -m tests.benchmarks.stand_in [MATCHES]"""

import sys
from collections import Counter

from tests.support.plans import account_of, delegated_with_plans

if __name__ == "__main__":
    matches, total = int(sys.argv[1]) if sys.argv[1:] else 1000, Counter()
    for seed in range(matches):
        total.update(account_of(*delegated_with_plans(seed)))
    print(f"{matches} matches:", ", ".join(f"{count} {what}" for what, count in sorted(total.items())))
    sys.exit(total["undone"] > 0)
