"""What a person who plays a seat sees and sends."""
