"""How softmax fails in floating point: on typed logits, and in the middle of training."""
