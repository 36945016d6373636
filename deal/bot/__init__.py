"""What only the practice bots need."""
