"""Files on disk: those that ship with Zasady, writing users' files, and reading strangers' JSON."""
