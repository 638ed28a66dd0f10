"""Both games for reinforcement learning: `aec_env` for PettingZoo, and `solo_env` for Gymnasium."""

try:
    from touchline.api.python.rl.aec import aec_env
    from touchline.api.python.rl.solo import solo_env
except ModuleNotFoundError as missing:
    missing.add_note('touchline.env needs the extra `rl`. In a clone: pip install ".[rl]"')
    raise

__all__ = ["aec_env", "solo_env"]
