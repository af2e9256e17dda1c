"""The stage: the moving picture of a run. Its JavaScript is in web/stage."""
