"""One weight update, worked by hand."""
