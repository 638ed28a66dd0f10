"""The five-a-side draft and card game. docs/five-a-side.md has its rules."""
