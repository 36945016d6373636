"""What a class's negotiations have to teach. Only `stored` knows Django."""
