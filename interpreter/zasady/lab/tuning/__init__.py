"""The smallest change to some numbers that makes cards fair."""
