"""What each card causes, by experiment; and the smallest change that makes cards fair."""
