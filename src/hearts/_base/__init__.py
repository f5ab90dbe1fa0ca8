"""Small tools that every layer uses: errors, checks on arguments, bits of English, masks and frozen mappings."""
