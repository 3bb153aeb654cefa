"""Passes from checked code to checked code: luck, frames, optimise, meter, resume. `pipeline.py` has their order."""
