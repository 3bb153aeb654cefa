"""The language server. Findings come from `validation.validate`; the rest also works on text that does not parse."""
