"""The panels under the Train page's stage, each with a `show(visit)` function."""
