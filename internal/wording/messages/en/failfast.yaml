progress.failed: "%s; failed: %s"
progress.failed-many: "%s; failed: %s and %d more"
failed-fast: "--fail-fast stopped the run when %s failed. Run without it to judge the other checks."
progress.checking: "Running the checks"
