"""The built-in dialects, a package each. The registry imports one when it is first named."""
