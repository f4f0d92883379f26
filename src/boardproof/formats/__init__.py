"""Problem files, diagrams and other input; exports."""
