"""Why a match went as it did: its chances, luck and mistakes, and a report."""
