"""What the self-taught player makes of one position."""
