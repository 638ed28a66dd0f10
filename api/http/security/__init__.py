"""Who may call: authentication, guards, the rate limit, and the checks of host and origin."""
