"""The network itself, on NumPy alone. Start reading at network.py, then training.py."""
