"""What all compiled code stands on: records, luck, and compiling itself."""
