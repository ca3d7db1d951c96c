"""What every screen is built from: the theme, icons, small widgets and background calls."""
