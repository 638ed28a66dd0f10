"""Both games as environments for reinforcement learning."""
