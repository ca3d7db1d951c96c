"""What goes on while the user does something else: learning, warming the model's cache and the daily backup."""
