"""The merged rules for reading: an overview, single entries with the origin of each field, and the whole as YAML."""
