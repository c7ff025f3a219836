"""What every study gives back: a finding, and what it rests on."""
