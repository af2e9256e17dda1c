"""The activators up close: their shapes, what depth does to their gradients, their overflows."""
