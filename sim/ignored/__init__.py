"""What a game file or a question may say, but would change nothing: each gets a warning."""
