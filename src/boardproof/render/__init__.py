"""Pictures of boards, and reports on certificates. Nothing here decides what is proved."""
