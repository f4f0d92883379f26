"""Where work runs and what it may use: workers, pools, deadlines, memory and progress."""
